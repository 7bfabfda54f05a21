// Blended quads: shadows and rings on the ground, smoke and glows in the air, and lines.

const SHADOW = 0.0;
const BADGE = 1.0;
const RING = 2.0;
const PUFF = 3.0;
const GLOW = 4.0;
const LINE = 5.0;
const BLIP = 6.0;
const TINT = 7.0;

struct Decal {
    // w: one of the shapes above.
    @location(0) anchor: vec4f,
    // Half axes. In the air, u.x is the radius. For a line, u is its other end. u.w: 1 to grow as units do.
    @location(1) u: vec4f,
    // w: how far along u the centre lies from the anchor.
    @location(2) v: vec4f,
    @location(3) color: vec4f,
}

struct Quad {
    @builtin(position) clip: vec4f,
    // The corner, from -1 to 1, and the shape.
    @location(0) local: vec3f,
    @location(1) color: vec4f,
}

// Slides a point along its view ray, so that it clears uneven ground and stays on the same pixel.
fn pulled(world: vec3f, distance: f32) -> vec4f {
    let reach = min(distance, 0.1 * length(camera.eye - world));
    return camera.view_projection * vec4f(world + towards_eye(world) * reach, 1.0);
}

fn line_corner(decal: Decal, corner: vec2f) -> vec4f {
    let start = pulled(decal.anchor.xyz, 1e9);
    let end = pulled(decal.u.xyz, 1e9);
    let along = (end.xy * start.w - start.xy * end.w) / camera.pixel.xy;
    let across = normalize(vec2f(-along.y, along.x) + 1e-9) * camera.pixel.xy * camera.pixel.z;
    let point = select(start, end, corner.x > 0.0);
    return vec4f(point.xy + across * corner.y * point.w, point.zw);
}

@vertex
fn place_decal(@builtin(vertex_index) index: u32, decal: Decal) -> Quad {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let shape = decal.anchor.w;
    let scale = mix(1.0, camera.unit_scale, decal.u.w);
    var clip: vec4f;
    if shape == LINE {
        clip = line_corner(decal, corner);
    } else if shape == TINT {
        // u and v are rows: the x at which each begins and ends, and its z.
        let row = select(decal.u, decal.v, corner.y > 0.0);
        clip = pulled(vec3f(select(row.x, row.y, corner.x > 0.0), decal.anchor.y, row.z), 0.1);
    } else if shape == BLIP {
        clip = pulled(decal.anchor.xyz + (camera.right * corner.x + camera.up * corner.y) * decal.u.x, 1e9);
    } else if shape >= PUFF {
        clip = pulled(decal.anchor.xyz + (camera.right * corner.x + camera.up * corner.y) * decal.u.x, decal.u.x);
    } else {
        let offset = decal.u.xyz * (corner.x + decal.v.w) + decal.v.xyz * corner.y;
        clip = pulled(decal.anchor.xyz + offset * scale, 0.3 * scale);
    }
    return Quad(clip, vec3f(corner, shape), decal.color);
}

@fragment
fn decal(in: Quad) -> @location(0) vec4f {
    let at = in.local.xy;
    let shape = round(in.local.z);
    let radius = length(at);
    let edge = max(fwidth(radius), 0.01);
    var color = in.color.rgb;
    var cover = 1.0 - smoothstep(0.45, 1.0, radius);
    if shape == BADGE {
        // A disc that comes to a point where the unit faces.
        let point = (at.x + abs(at.y) * 1.2 - 0.98) * 0.64;
        let outside = select(radius - 0.62, min(radius - 0.62, point), at.x > 0.4);
        cover = saturate(-outside / edge) * mix(0.3, 1.0, saturate((radius - 0.48) / edge));
    } else if shape == RING {
        cover = saturate((0.06 - abs(radius - 0.88)) / edge + 0.5);
    } else if shape == PUFF {
        color *= 0.7 + 0.35 * at.y - 0.15 * radius;
    } else if shape == GLOW {
        let core = saturate(1.0 - radius);
        return vec4f(color * in.color.a * core * core * core * core, 0.0);
    } else if shape == LINE {
        cover = saturate(2.0 - 2.0 * abs(at.y));
    } else if shape == BLIP {
        cover = saturate((0.36 - radius) / edge + 0.5) + 0.6 * saturate((0.05 - abs(radius - 0.8)) / edge + 0.5);
    } else if shape == TINT {
        cover = 1.0;
    }
    return vec4f(color, 1.0) * cover * in.color.a;
}
