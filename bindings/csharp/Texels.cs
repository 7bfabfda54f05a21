// Where the fog's texels lie, and each team's own sight and memory on them.
using System.Runtime.InteropServices;
using static Fogline.Native;

namespace Fogline
{
    /// <summary>Where the fog's texels lie. The ground's are at their true place, and those of other floors beside them.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Layout
    {
        public int Width, Height;
        /// <summary>The outer corner of the first texel, at a height of 0.</summary>
        public Vec3 Origin;
        /// <summary>From one column to the next, and from one row to the next.</summary>
        public Vec3 ColumnStep, RowStep;
    }

    public sealed partial class Game
    {
        /// <summary>The texels that fog, sight and explored state are laid out on.</summary>
        public Layout GetLayout()
        {
            Check(fogline_game_layout(handle, out var layout));
            return layout;
        }

        /// <summary>Finds the texel that holds the fog of the highest floor at or just below the feet. False outside the level.</summary>
        public bool TexelAt(Vec3 feet, out int column, out int row)
        {
            Check(fogline_game_texel_at(handle, feet, out column, out row));
            return column >= 0;
        }

        /// <summary>What a team's own viewers saw in the latest update, with no blur: 0 or 255 for each texel.</summary>
        public byte[] TeamSight(int team)
        {
            Check(fogline_game_team_sight(handle, team, out var bytes, out var length));
            return Bytes(handle, bytes, length);
        }

        /// <summary>What a team itself has explored: 255 for a texel just seen, falling to 0 with regrowth. Empty if nothing yet.</summary>
        public byte[] Explored(int team)
        {
            Check(fogline_game_explored(handle, team, out var bytes, out var length));
            return Bytes(handle, bytes, length);
        }
    }
}
