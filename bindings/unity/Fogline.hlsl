// Fogline's fog for any Unity shader: the twin of shaders/fog/output. The FogOfWar component sets these globals.
#ifndef FOGLINE_INCLUDED
#define FOGLINE_INCLUDED

// The fog of the latest update, that which it fades from, and the share of that one which still shows.
sampler2D _FoglineMap, _FoglinePrevious;
float _FoglineLag;
float4 _FoglineU, _FoglineV, _FoglineUnexplored, _FoglineExplored, _FoglineInSight;
// The fog's width and height in texels, and a texel's side in metres.
float4 _FoglineTexels;
float _FoglineLook, _FoglineDesaturate, _FoglineRevealAll;
// A cloud's size in metres, and how many of those the clouds have drifted.
float _FoglineCloudSize, _FoglineDrift;
// What a metre adds to the fog's u and v, and the u and v at which the level ends.
float4 _FoglineFloorUV;
// The size in texels of the floor lookup, which is 0 on one storey.
float4 _FoglineFloorSizes;
// The rows from a world position to the map's.
float4 _FoglineX, _FoglineY, _FoglineZ;

#define FOGLINE_CLOUD 2.0
#define FOGLINE_OUTLINE 3.0
// On storeys, a surface takes the fog this many metres in front of it, so that each face of a wall has that of its own side.
#define FOGLINE_IN_FRONT 0.2

// Where a surface's fog lies: the ground's place, the metres from there to its floor's and to one that a ramp fades into,
// and the second's share.
struct FoglineSpot
{
    float2 uv;
    float4 shifts;
    float weight;
};

float2 FoglineUV(float3 world)
{
    return float2(dot(_FoglineU, float4(world, 1.0)), dot(_FoglineV, float4(world, 1.0)));
}

// `at` is a position with a w of 1, or a direction with a w of 0.
float3 FoglineOnMap(float4 at)
{
    return float3(dot(_FoglineX, at), dot(_FoglineY, at), dot(_FoglineZ, at));
}

float2 FoglineFaded(float2 uv)
{
    float4 at = float4(uv, 0.0, 0.0);
    return lerp(tex2Dlod(_FoglineMap, at).rg, tex2Dlod(_FoglinePrevious, at).rg, _FoglineLag);
}

// Unity's analysis of surface shaders knows no texel loads and no integers.
#ifdef SHADER_TARGET_SURFACE_ANALYSIS
#define FoglineFindFloor(spot, position, normal)
#define FoglineOfShell(position, normal) (normal).xy
#define FoglineCloud(metres) 0.5
#else
#include "FoglineFloors.hlsl"
#include "FoglineShells.hlsl"
#include "FoglineClouds.hlsl"
#endif

FoglineSpot FoglineSpotAt(float3 world, float3 normal)
{
    FoglineSpot spot;
    spot.uv = FoglineUV(world);
    spot.shifts = 0.0;
    spot.weight = 0.0;
    [branch] if (_FoglineFloorSizes.x > 0.0)
    {
        spot.uv = FoglineUV(world + normal * FOGLINE_IN_FRONT);
        FoglineFindFloor(spot, FoglineOnMap(float4(world, 1.0)), FoglineOnMap(float4(normal, 0.0)));
    }
    return spot;
}

// Sight and explored state some `texels` aside of a spot.
float2 FoglineOn(FoglineSpot spot, float2 texels)
{
    float2 size = max(_FoglineTexels.xy, 1.0), uv = spot.uv + texels / size, end = _FoglineFloorUV.zw;
    // The level's sides take the fog of its edge; beyond them nothing is ever seen.
    float4 uvs = clamp(uv, 0.5 / size, end - 0.5 / size).xyxy + spot.shifts * _FoglineFloorUV.xyxy;
    float2 state = FoglineFaded(uvs.xy);
    [branch] if (spot.weight > 0.0) state = lerp(state, FoglineFaded(uvs.zw), spot.weight);
    float2 outside = max(-uv, uv - end) * size;
    return max(state * saturate(3.0 - max(outside.x, outside.y)), _FoglineRevealAll);
}

// Sight and explored state of the floor that a surface is on. `normal` has a length of 1, or is 0 if unknown.
float2 FoglineAt(float3 world, float3 normal)
{
    return FoglineOn(FoglineSpotAt(world, normal), float2(0.0, 0.0));
}

// Gives `state` a hard edge, and returns how much of the outline is on the spot.
float FoglineHarden(FoglineSpot spot, inout float2 state)
{
    float slope = length(float2(
        FoglineOn(spot, float2(1.0, 0.0)).x - FoglineOn(spot, float2(-1.0, 0.0)).x,
        FoglineOn(spot, float2(0.0, 1.0)).x - FoglineOn(spot, float2(0.0, -1.0)).x));
    // Texels from where half is seen, negative in fog.
    float away = (state.x - 0.5) / max(slope * 0.5, 0.01);
    state = float2(smoothstep(-0.2, 0.2, away), smoothstep(0.45, 0.55, state.y));
    return (1.0 - smoothstep(0.35, 0.75, abs(away))) * smoothstep(0.0, 0.02, slope);
}

// `color` is in linear light.
float3 FoglineShade(float3 color, float3 world, float3 normal)
{
    FoglineSpot spot = FoglineSpotAt(world, normal);
    float2 state = FoglineOn(spot, float2(0.0, 0.0));
    float strength = _FoglineExplored.a, outline = 0.0;
    float3 glow = 0.0;
    [branch] if (_FoglineLook == FOGLINE_CLOUD)
    {
        float cloud = FoglineCloud(FoglineUV(world) * _FoglineTexels.xy * _FoglineTexels.z);
        float billow = smoothstep(0.25, 0.85, cloud);
        glow = float3(0.085, 0.095, 0.12) * billow;
        strength *= 0.8 + 0.2 * billow;
        // Only the soft edge is frayed: ground wholly in sight or in fog stays so.
        state = saturate(state + (0.5 - cloud) * 4.0 * state * (1.0 - state));
    }
    [branch] if (_FoglineLook == FOGLINE_OUTLINE) outline = FoglineHarden(spot, state);
    float2 shell = FoglineOfShell(FoglineOnMap(float4(world, 1.0)), FoglineOnMap(float4(normal, 0.0)));
    state = max(state, shell);

    float grey = dot(color, float3(0.2126, 0.7152, 0.0722));
    float3 drained = lerp(color, grey.xxx, saturate(2.0 * strength) * _FoglineDesaturate);
    float3 unexplored = lerp(drained, _FoglineUnexplored.rgb + glow, _FoglineUnexplored.a);
    float3 explored = lerp(drained, _FoglineExplored.rgb + 0.7 * glow, strength * lerp(1.0, strength, _FoglineDesaturate));
    float3 shaded = lerp(lerp(unexplored, explored, state.y), lerp(color, _FoglineInSight.rgb, _FoglineInSight.a), state.x);
    return lerp(shaded, _FoglineInSight.rgb, outline * 0.85 * (1.0 - shell.x));
}

// `color` of a surface at `world`, in the project's colour space, under the fog.
float3 FoglineApplyFacing(float3 color, float3 world, float3 normal)
{
#ifdef UNITY_COLORSPACE_GAMMA
    color = lerp(color / 12.92, pow(abs(color + 0.055) / 1.055, 2.4), step(0.04045, color));
    color = FoglineShade(color, world, normal);
    return lerp(color * 12.92, 1.055 * pow(abs(color), 1.0 / 2.4) - 0.055, step(0.0031308, color));
#else
    return FoglineShade(color, world, normal);
#endif
}

// The same with no normal, so that both faces of a wall may take one fog.
float3 FoglineApply(float3 color, float3 world)
{
    return FoglineApplyFacing(color, world, float3(0.0, 0.0, 0.0));
}

// For Shader Graph's Custom Function node.
void FoglineFacing_float(float3 Color, float3 World, float3 Normal, out float3 Out)
{
    Out = FoglineApplyFacing(Color, World, Normal);
}

void Fogline_float(float3 Color, float3 World, out float3 Out)
{
    Out = FoglineApply(Color, World);
}

#endif
