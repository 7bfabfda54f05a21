// Fogline's fog for any Unity shader. The FogOfWar component sets these globals.
#ifndef FOGLINE_INCLUDED
#define FOGLINE_INCLUDED

// The fog of the latest update, that which it fades from, and the share of that one which still shows.
sampler2D _FoglineMap, _FoglinePrevious;
float _FoglineLag;
float4 _FoglineU, _FoglineV, _FoglineUnexplored, _FoglineExplored, _FoglineInSight;
float _FoglineDesaturate;

float2 FoglineUV(float3 world)
{
    return float2(dot(_FoglineU, float4(world, 1.0)), dot(_FoglineV, float4(world, 1.0)));
}

float2 FoglineFaded(float2 uv)
{
    float4 at = float4(uv, 0.0, 0.0);
    return lerp(tex2Dlod(_FoglineMap, at).rg, tex2Dlod(_FoglinePrevious, at).rg, _FoglineLag);
}

// 1 where `place` is over the level, which is from 0 to 1, and 0 from a little outside it.
float FoglineWithin(float2 place)
{
    float2 outside = max(-place, place - 1.0);
    return saturate(2.0 - 200.0 * max(outside.x, outside.y));
}

// Unity's analysis of surface shaders knows no texel loads.
#ifndef SHADER_TARGET_SURFACE_ANALYSIS

Texture2D<float4> _FoglineFloors;
// The size in texels of that lookup, and of the fog. Both are 0 on one storey.
float4 _FoglineFloorSizes;
// What a metre adds to the fog's u and v, and the u and v at which the level ends.
float4 _FoglineFloorUV;
// The rows from a world position to the map's.
float4 _FoglineX, _FoglineY, _FoglineZ;
// A surface takes the fog this many metres in front of it, so that each face of a wall has that of its own side.
#define FOGLINE_IN_FRONT 0.2
// Its floor is found at least this many of the lookup's columns aside: a floor is listed a little beyond its edge.
#define FOGLINE_COLUMNS_ASIDE 1.6
// Walls often lie on the border between two columns, where rounding would pick either from pixel to pixel.
#define FOGLINE_OFF_BORDER float3(0.003, 0.0, 0.003)

float4 FoglineFloorTexel(uint index)
{
    uint width = (uint)_FoglineFloorSizes.x;
    return _FoglineFloors.Load(int3(index % width, index / width, 0));
}

// The twin of shaders/fog/output/floors.wgsl: the highest floor at or below a position of the map.
void FoglineFloor(float3 position, out float4 shifts, out float weight)
{
    float4 frame = FoglineFloorTexel(0);
    float2 count = FoglineFloorTexel(1).xy;
    float2 at = floor((position.xz - frame.xy) * frame.z);
    shifts = 0.0;
    weight = 0.0;
    if (all(at >= 0.0) && all(at < count))
    {
        uint column = (uint)(at.y * count.x + at.x);
        uint entry = (uint)FoglineFloorTexel(2 + column / 4)[column % 4];
        [loop] while (FoglineFloorTexel(entry).x > max(position.y, -1e29)) entry += 2;
        shifts = FoglineFloorTexel(entry + 1);
        weight = FoglineFloorTexel(entry).y;
    }
}

float2 FoglineOfFloor(float3 world, float3 normal)
{
    float aside = max(FOGLINE_IN_FRONT, FOGLINE_COLUMNS_ASIDE / FoglineFloorTexel(0).z);
    float4 probe = float4(world + FOGLINE_OFF_BORDER + normal * float3(aside, FOGLINE_IN_FRONT, aside), 1.0), shifts;
    float weight;
    FoglineFloor(float3(dot(_FoglineX, probe), dot(_FoglineY, probe), dot(_FoglineZ, probe)), shifts, weight);
    float2 end = _FoglineFloorUV.zw, rim = 0.5 / _FoglineFloorSizes.zw;
    float4 uvs = clamp(FoglineUV(world + normal * FOGLINE_IN_FRONT), rim, end - rim).xyxy + shifts * _FoglineFloorUV.xyxy;
    return lerp(FoglineFaded(uvs.xy), FoglineFaded(uvs.zw), weight) * FoglineWithin(FoglineUV(world) / end);
}

#endif

// Sight and explored state of the floor that a surface is on. `normal` has a length of 1, or is 0 if unknown.
float2 FoglineAt(float3 world, float3 normal)
{
#ifndef SHADER_TARGET_SURFACE_ANALYSIS
    [branch] if (_FoglineFloorSizes.x > 0.0) return FoglineOfFloor(world, normal);
#endif
    return FoglineFaded(FoglineUV(world)) * FoglineWithin(FoglineUV(world));
}

// `color` of a surface at `world`, in linear light, under the fog.
float3 FoglineApplyFacing(float3 color, float3 world, float3 normal)
{
    float2 state = FoglineAt(world, normal);
    float strength = _FoglineExplored.a;
    float grey = dot(color, float3(0.2126, 0.7152, 0.0722));
    float3 drained = lerp(color, grey.xxx, saturate(2.0 * strength) * _FoglineDesaturate);
    float3 unexplored = lerp(drained, _FoglineUnexplored.rgb, _FoglineUnexplored.a);
    float3 explored = lerp(drained, _FoglineExplored.rgb, strength * lerp(1.0, strength, _FoglineDesaturate));
    return lerp(lerp(unexplored, explored, state.y), lerp(color, _FoglineInSight.rgb, _FoglineInSight.a), state.x);
}

// The same with no normal, so that both faces of a wall may take the fog of one floor.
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
