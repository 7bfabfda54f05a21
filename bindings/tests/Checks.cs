// What the C# programs share.
using System;
using System.Runtime.CompilerServices;
using Fogline;

static class Checks
{
    public static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new Exception($"the check on line {line} failed");
    }

    public static string Refusal(Action call)
    {
        try { call(); } catch (Exception error) when (error is FoglineException || error is ObjectDisposedException) { return error.Message; }
        return "";
    }
}
