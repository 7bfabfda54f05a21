// A part of Fogline.hlsl: the clouds of shaders/fog/output/material.wgsl.

// Value noise that repeats every 256 units.
float FoglineNoise(float2 at)
{
    int2 cell = (int2)floor(at);
    uint4 xs = (uint4)((cell.xxxx + int4(0, 1, 0, 1)) & 255);
    uint4 ys = (uint4)((cell.yyyy + int4(0, 0, 1, 1)) & 255);
    uint4 hash = (xs * 0x8da6b343u) ^ (ys * 0xd8163841u);
    hash = (hash ^ (hash >> 15u)) * 0x2c1b3c6du;
    float4 values = (float4)(hash >> 16u) / 65535.0;
    float2 share = smoothstep(0.0, 1.0, frac(at));
    float2 rows = lerp(values.xz, values.yw, share.x);
    return lerp(rows.x, rows.y, share.y);
}

// `metres` are the map's, from the level's corner.
float FoglineCloud(float2 metres)
{
    float2 at = metres / _FoglineCloudSize;
    float broad = FoglineNoise(at + float2(1.0, 0.0) * _FoglineDrift);
    float curled = FoglineNoise(float2(at.x + at.y, at.y - at.x) * 1.6 + broad + float2(1.0, -2.0) * _FoglineDrift);
    return 0.52 * broad + 0.32 * curled + 0.16 * FoglineNoise(at * 5.3 + curled + float2(4.0, 1.0) * _FoglineDrift);
}
