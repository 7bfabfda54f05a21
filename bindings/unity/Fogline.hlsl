// Fogline's fog for any Unity shader. The FogOfWar component sets these globals.
#ifndef FOGLINE_INCLUDED
#define FOGLINE_INCLUDED

// The fog of the latest update, that which it fades from, and the share of that one which still shows.
sampler2D _FoglineMap, _FoglinePrevious;
float _FoglineLag;
float4 _FoglineU, _FoglineV, _FoglineUnexplored, _FoglineExplored, _FoglineInSight;
float _FoglineDesaturate;

// `color` of a surface at `world`, in linear light, under the fog.
float3 FoglineApply(float3 color, float3 world)
{
    float2 uv = float2(dot(_FoglineU, float4(world, 1.0)), dot(_FoglineV, float4(world, 1.0)));
    float2 outside = max(-uv, uv - 1.0);
    float2 faded = lerp(tex2D(_FoglineMap, uv).rg, tex2D(_FoglinePrevious, uv).rg, _FoglineLag);
    float2 state = faded * saturate(2.0 - 200.0 * max(outside.x, outside.y));
    float strength = _FoglineExplored.a;
    float grey = dot(color, float3(0.2126, 0.7152, 0.0722));
    float3 drained = lerp(color, grey.xxx, saturate(2.0 * strength) * _FoglineDesaturate);
    float3 unexplored = lerp(drained, _FoglineUnexplored.rgb, _FoglineUnexplored.a);
    float3 explored = lerp(drained, _FoglineExplored.rgb, strength * lerp(1.0, strength, _FoglineDesaturate));
    return lerp(lerp(unexplored, explored, state.y), lerp(color, _FoglineInSight.rgb, _FoglineInSight.a), state.x);
}

// For Shader Graph's Custom Function node.
void Fogline_float(float3 Color, float3 World, out float3 Out)
{
    Out = FoglineApply(Color, World);
}

#endif
