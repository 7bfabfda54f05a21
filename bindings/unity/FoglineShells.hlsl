// A part of Fogline.hlsl, and the twin of shaders/fog/output/shells.wgsl: the fog of buildings and trees.
// Positions and normals are the map's.

// Two RGBA8 texels a cell, one for each of the two highest pieces over it: the piece's number and its height's code.
Texture2D<float4> _FoglineCells;
Texture2D<float4> _FoglinePieces;
// The first cell's corner, the steps between cells and height codes, and the cells along x and z, which may be 0.
float4 _FoglineCellOrigin, _FoglineCellStep, _FoglineCellCount;
float _FoglinePieceBlend;

// Metres over which a shell's fog takes over from the ground's.
#define FOGLINE_SHELL_RAMP 0.15
// Cells that lead clear of those that a wall crosses.
#define FOGLINE_WALL_CELLS 1.6
// The upward part of a wall's normal, at most.
#define FOGLINE_WALL_NORMAL 0.2

uint2 FoglineShorts(int2 texel)
{
    uint4 bytes = (uint4)(_FoglineCells.Load(int3(texel, 0)) * 255.0 + 0.5);
    return bytes.xz + 256 * bytes.yw;
}

uint4 FoglineCell(float3 position)
{
    float2 at = (position.xz - _FoglineCellOrigin.xz) / max(_FoglineCellStep.xz, 1e-6);
    uint4 cell = uint4(0, 0, 0, 0);
    [branch] if (all(at >= 0.0) && all(at < _FoglineCellCount.xy))
    {
        int2 texel = (int2)at * int2(2, 1);
        cell = uint4(FoglineShorts(texel), FoglineShorts(texel + int2(1, 0)));
    }
    return cell;
}

// Metres by which a position is above the start of each of a cell's two pieces.
float2 FoglineAbove(uint4 cell, float3 position)
{
    return position.y - _FoglineCellOrigin.y - (float2)(cell.yw / 2) * _FoglineCellStep.y;
}

float2 FoglineOfPiece(uint piece)
{
    float4 ends = _FoglinePieces.Load(int3(piece % 256, piece / 256, 0));
    return lerp(ends.rg, ends.ba, _FoglinePieceBlend);
}

bool FoglineIsInside(uint piece, float3 position)
{
    uint4 cell = FoglineCell(position);
    float2 above = FoglineAbove(cell, position);
    return (cell.x == piece && cell.y % 2 == 1 && above.x < 0.0) || (cell.z == piece && cell.w % 2 == 1 && above.y < 0.0);
}

// Sight and explored state of the building or tree whose outside is at `position`; 0 if there is none.
float2 FoglineOfShell(float3 position, float3 normal)
{
    uint4 cell = FoglineCell(position);
    float2 state = 0.0;
    [branch] if (cell.x != 0)
    {
        // A shell begins above the highest ground in its cell. A wall is no ground, so it may look higher up.
        bool hasNormal = dot(normal, normal) > 0.0;
        float clear = FOGLINE_WALL_CELLS * _FoglineCellStep.x;
        float raised = hasNormal && abs(normal.y) < FOGLINE_WALL_NORMAL ? clear + FOGLINE_SHELL_RAMP : 0.0;
        float2 share = saturate((FoglineAbove(cell, position) + raised) / FOGLINE_SHELL_RAMP);
        if (!hasNormal || !FoglineIsInside(share.x > 0.0 ? cell.x : cell.z, position + normal * clear))
            state = lerp(FoglineOfPiece(cell.z) * share.y, FoglineOfPiece(cell.x), share.x);
    }
    return state;
}
