// A table is a list of any length, held in a texture row by row. Unlike storage buffers, of which
// WebGPU promises a stage only eight, there are enough of those for every part of a level.

const TABLE_WIDTH = 2048u;

fn load_words(table: texture_2d<u32>, index: u32) -> vec4u {
    return textureLoad(table, vec2u(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
}

fn load_floats(table: texture_2d<u32>, index: u32) -> vec4f {
    return bitcast<vec4f>(load_words(table, index));
}
