// Walls, buildings and props: triangles with a colour and a pattern at each vertex.

struct Vertex {
    @location(0) position: vec3f,
    // w: how much of the instance's colour it takes.
    @location(1) normal: vec4f,
    // sRGB; a: how much it glows.
    @location(2) color: vec4f,
    // Of the patterns. In a model, x is how far the vertex swings with a stride.
    @location(3) uv: vec2f,
    // How much of each pattern shows.
    @location(4) pattern: vec4f,
}

struct Instance {
    // w: the stride, from -1 to 1.
    @location(5) position: vec4f,
    @location(6) heading: vec2f,
    @location(7) scale: vec3f,
    // sRGB; a: how much it grows with distance.
    @location(8) color: vec4f,
}

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) color: vec4f,
    @location(3) uv: vec2f,
    @location(4) pattern: vec4f,
}

fn decode(color: vec3f) -> vec3f {
    return pow(color, vec3f(2.2));
}

@vertex
fn place_solid(in: Vertex) -> Surface {
    let color = vec4f(decode(in.color.rgb), in.color.a);
    return Surface(camera.view_projection * vec4f(in.position, 1.0), in.position, in.normal.xyz, color, in.uv, in.pattern);
}

@fragment
fn solid(in: Surface) -> @location(0) vec4f {
    let normal = normalize(in.normal);
    let detail = 1.0 + 2.0 * dot(textureSample(patterns, repeated, in.uv) - 0.5, in.pattern);
    return vec4f(in.color.rgb * (detail * light(in.world, normal, 1.0) + in.color.a * 3.0), 1.0);
}

// Subjects come from users, wound either way.
@fragment
fn subject(in: Surface) -> @location(0) vec4f {
    return vec4f(in.color.rgb * light(in.world, facet_normal(in.world), 1.0), 1.0);
}

struct Lit {
    @builtin(position) clip: vec4f,
    @location(0) color: vec3f,
}

fn turn(point: vec3f, heading: vec2f) -> vec3f {
    return vec3f(point.x * heading.x - point.z * heading.y, point.y, point.x * heading.y + point.z * heading.x);
}

// Props are small, so they are lit at their vertices.
@vertex
fn place_prop(in: Vertex, instance: Instance) -> Lit {
    let posed = in.position + vec3f(in.uv.x * instance.position.w, 0.0, 0.0);
    let scale = instance.scale * mix(1.0, camera.unit_scale, instance.color.a);
    let world = instance.position.xyz + turn(posed * scale, instance.heading);
    let normal = normalize(turn(in.normal.xyz, instance.heading));
    let albedo = decode(in.color.rgb) * mix(vec3f(1.0), decode(instance.color.rgb), in.normal.w);
    // Team colours glow a little in the overview, to be told apart in shade and at night.
    let glow = in.color.a * 3.0 + in.normal.w * instance.color.a * camera.cutaway * 0.3;
    return Lit(camera.view_projection * vec4f(world, 1.0), albedo * (light(world, normal, 1.15) + glow));
}

@fragment
fn prop(in: Lit) -> @location(0) vec4f {
    return vec4f(in.color, 1.0);
}

@fragment
fn ghost(in: Lit) -> @location(0) vec4f {
    return vec4f(in.color * 0.3 + vec3f(0.2, 0.22, 0.26), 1.0) * 0.4;
}

@fragment
fn see_through(in: Lit) -> @location(0) vec4f {
    return vec4f(in.color, 1.0) * 0.36;
}
