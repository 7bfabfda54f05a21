
// The fog of buildings and trees. A cell names the two highest pieces over it, each with the height at which its
// outside begins: twice a code, and one more if what is below that is inside the piece.

@group(FOG_GROUP) @binding(4) var fog_cells: texture_2d<u32>;
@group(FOG_GROUP) @binding(5) var fog_pieces: texture_2d<f32>;

// Metres over which a shell's fog takes over from the ground's.
const fog_shell_ramp = 0.15;
// Cells that lead clear of those that a wall crosses.
const fog_wall_cells = 1.6;
// The upward part of a wall's normal, at most.
const fog_wall_normal = 0.2;
const fog_pieces_across = 256u;

fn fog_cell(world: vec3f) -> vec4u {
    let at = (world.xz - fog_look.shell_origin.xz) / fog_look.shell_cell;
    if all(at >= vec2f(0.0)) && all(at < fog_look.shell_cells) {
        return textureLoad(fog_cells, vec2u(at), 0);
    }
    return vec4u(0u);
}

// Metres by which `world` is above the start of each of a cell's two pieces.
fn fog_above(cell: vec4u, world: vec3f) -> vec2f {
    return world.y - fog_look.shell_origin.y - vec2f(cell.yw >> vec2u(1u)) * fog_look.shell_step;
}

fn fog_of_piece(piece: u32) -> vec2f {
    let ends = textureLoad(fog_pieces, vec2u(piece % fog_pieces_across, piece / fog_pieces_across), 0);
    return mix(ends.rg, ends.ba, fog_look.faded);
}

// Sight (x) and explored state (y) of the building or tree whose outside is at `world`; 0 if there is none.
fn fog_of_shell(world: vec3f) -> vec2f {
    let cell = fog_cell(world);
    if cell.x == 0u {
        return vec2f(0.0);
    }
    let share = saturate(fog_above(cell, world) / fog_shell_ramp);
    return mix(fog_of_piece(cell.z) * share.y, fog_of_piece(cell.x), share.x);
}

// Whether `world` is inside `piece`.
fn fog_is_inside(piece: u32, world: vec3f) -> bool {
    let cell = fog_cell(world);
    let encloses = (cell.yw & vec2u(1u)) == vec2u(1u);
    let is_below = fog_above(cell, world) < vec2f(0.0);
    return (cell.x == piece && encloses.x && is_below.x) || (cell.z == piece && encloses.y && is_below.y);
}

// The same as `fog_of_shell`, for a surface with a unit `normal` on the camera's side.
fn fog_of_shell_facing(world: vec3f, normal: vec3f) -> vec2f {
    // A shell begins above the highest ground in its cell. A wall is no ground, so it may look higher up.
    let clear = fog_wall_cells * fog_look.shell_cell;
    let is_wall = abs(normal.y) < fog_wall_normal;
    let raised = world + vec3f(0.0, select(0.0, clear + fog_shell_ramp, is_wall), 0.0);
    let cell = fog_cell(world);
    let piece = select(cell.z, cell.x, fog_above(cell, raised).x > 0.0);
    if piece == 0u || fog_is_inside(piece, world + normal * clear) {
        return vec2f(0.0);
    }
    return fog_of_shell(raised);
}
