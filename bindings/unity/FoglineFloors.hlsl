// A part of Fogline.hlsl, and the twin of shaders/fog/output/floors.wgsl. Positions and normals are the map's.

Texture2D<float4> _FoglineFloors;

// A surface's floor is found at least this many of the lookup's columns aside: a floor is listed a little beyond its edge.
#define FOGLINE_COLUMNS_ASIDE 1.6
// Walls often lie on the border between two columns, where rounding would pick either from pixel to pixel.
#define FOGLINE_OFF_BORDER float3(0.003, 0.0, 0.003)

float4 FoglineFloorTexel(uint index)
{
    uint width = (uint)_FoglineFloorSizes.x;
    return _FoglineFloors.Load(int3(index % width, index / width, 0));
}

// Puts `spot` on the highest floor at or below what is in front of a surface.
void FoglineFindFloor(inout FoglineSpot spot, float3 position, float3 normal)
{
    float4 frame = FoglineFloorTexel(0);
    float aside = max(FOGLINE_IN_FRONT, FOGLINE_COLUMNS_ASIDE / frame.z);
    position += FOGLINE_OFF_BORDER + normal * float3(aside, FOGLINE_IN_FRONT, aside);
    float2 count = FoglineFloorTexel(1).xy;
    float2 at = floor((position.xz - frame.xy) * frame.z);
    if (all(at >= 0.0) && all(at < count))
    {
        uint column = (uint)(at.y * count.x + at.x);
        uint entry = (uint)FoglineFloorTexel(2 + column / 4)[column % 4];
        [loop] while (FoglineFloorTexel(entry).x > max(position.y, -1e29)) entry += 2;
        spot.shifts = FoglineFloorTexel(entry + 1);
        spot.weight = FoglineFloorTexel(entry).y;
    }
}
