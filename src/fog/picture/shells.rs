//! The fog of buildings and trees: the greatest at each piece's feet, before blur, with both ends of its fade.

use crate::Result;
use crate::fog::{canvas::Canvas, shaders::Shader, tools::Tools};
use crate::gpu::{Binder, Blend, Buffer, Draw, Gpu, Image, Recorder, Slot, Table};
use crate::level::Squares;
use crate::shells::{Known, MOST_FEET, PIECES_ACROSS, Piece, Shells};
use bytemuck::{Pod, Zeroable};
use wgpu::{TextureFormat, TextureUsages};

/// A piece as `shells.wgsl` reads it: its revision, and its feet up to the first `NO_FOOT`.
type Record = [u32; MOST_FEET + 1];
const NO_FOOT: u32 = u32::MAX;
/// Words in an entry of a table.
const ROW: usize = 4;

/// The uniform of `shells.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(in crate::fog) struct ShellsUniform {
    pub count: u32,
    pub lit: u32,
    pub faded: f32,
    pub padding: u32,
}

/// The shells of what is shown. It has no GPU object until there is one.
#[derive(Default)]
pub(in crate::fog) struct ShellPass {
    shells: Option<Shells>,
    textures: Option<ShellTextures>,
    /// The lineage and revision that the textures hold.
    uploaded: (u64, u32),
}

pub(in crate::fog) struct ShellTextures {
    pub cells: Image,
    /// For each piece, sight and explored state at the start of the fade and then at its end.
    pub states: Image,
    last_states: Image,
    records: Table,
    /// The revision up to which pieces have a state.
    lit: u32,
    binder: Binder,
    uniform: Buffer,
}

impl ShellTextures {
    fn new(gpu: Gpu, shells: &Shells) -> Self {
        const SLOTS: &[Slot] = &[Slot::Uniform, Slot::Integers, Slot::Floats, Slot::Floats];
        let (size, cells) = (shells.layer.raster.count.into(), &shells.layer.cells);
        let [states, last_states] = Self::states(gpu, 1);
        Self {
            cells: gpu.filled("fog.shells.cells", size, TextureFormat::Rgba16Uint, cells),
            states,
            last_states,
            records: Table::of_rows(gpu, "fog.shells.pieces"),
            lit: 0,
            binder: Binder::new(gpu, "fog.shells", wgpu::ShaderStages::FRAGMENT, SLOTS, 2),
            uniform: gpu.uniform::<ShellsUniform>("fog.shells"),
        }
    }

    fn states(gpu: Gpu, rows: u32) -> [Image; 2] {
        let usage = TextureUsages::RENDER_ATTACHMENT;
        ["fog.shells.states", "fog.shells.last"]
            .map(|label| gpu.image(label, [PIECES_ACROSS, rows], TextureFormat::Rgba16Float, usage))
    }

    fn write_cells(&self, gpu: Gpu, shells: &Shells, since: u32) {
        let layer = &shells.layer;
        for squares @ Squares { first, end } in layer.changed_since(since) {
            let cells: Vec<_> = squares.iter().map(|cell| layer.cells[layer.raster.index(cell)]).collect();
            gpu.write(&self.cells, first.extend(0).into(), (end - first).into(), &cells);
        }
    }

    /// Writes the pieces that it has not lit, or all if it has to grow.
    fn write_pieces(&mut self, gpu: Gpu, pieces: &[Piece]) -> Result<()> {
        let rows = (pieces.len() as u32).div_ceil(PIECES_ACROSS).next_power_of_two();
        if rows > self.states.texture.height() {
            ([self.states, self.last_states], self.lit) = (Self::states(gpu, rows), 0);
        }
        self.records.reserve::<Record>(gpu, (rows * PIECES_ACROSS) as usize)?;
        let (is_new, mut first) = (|piece: &Piece| self.lit == 0 || piece.born > self.lit, 0);
        for run in pieces.chunk_by(|one, other| is_new(one) == is_new(other)) {
            if is_new(&run[0]) {
                let records: Vec<Record> = run.iter().map(record_of).collect();
                self.records.write(gpu, first * (MOST_FEET + 1) / ROW, records.as_flattened());
            }
            first += run.len();
        }
        Ok(())
    }
}

fn record_of(piece: &Piece) -> Record {
    let mut record = [NO_FOOT; MOST_FEET + 1];
    let feet = piece.feet.iter().map(|foot| u32::from(foot.x) | u32::from(foot.y) << 16);
    record.iter_mut().zip([piece.born].into_iter().chain(feet)).for_each(|(slot, word)| *slot = word);
    record
}

impl ShellPass {
    pub fn current(&self) -> Option<(&Shells, &ShellTextures)> {
        self.shells.as_ref().zip(self.textures.as_ref())
    }

    /// Catches up with what is known, and uploads what that changes.
    pub fn follow(&mut self, gpu: Gpu, known: Known, canvas: &Canvas) -> Result<()> {
        let shells = self.shells.get_or_insert_with(|| Shells::new(known, canvas.layout));
        shells.follow(known, canvas.layout);
        let (lineage, revision) = std::mem::replace(&mut self.uploaded, (shells.lineage, shells.revision()));
        self.textures.take_if(|_| lineage != shells.lineage);
        if (lineage, revision) == self.uploaded || shells.layer.cells.is_empty() {
            return Ok(());
        }
        self.textures.iter().for_each(|textures| textures.write_cells(gpu, shells, revision));
        self.textures
            .get_or_insert_with(|| ShellTextures::new(gpu, shells))
            .write_pieces(gpu, shells.pieces())
    }

    /// Lights the pieces by the raw fog. `faded` is how far the last fade had come, if another has just begun.
    pub fn record(
        &mut self,
        gpu: Gpu,
        tools: &mut Tools,
        recorder: &mut Recorder,
        canvas: &Canvas,
        faded: Option<f32>,
    ) {
        let (Some(shells), Some(it)) = (&self.shells, &mut self.textures) else { return };
        let lit = std::mem::replace(&mut it.lit, shells.revision());
        if faded.is_none() && lit == it.lit {
            return;
        }
        let count = shells.pieces().len() as u32;
        gpu.set(&it.uniform, &[ShellsUniform { count, lit, faded: faded.unwrap_or(0.0), padding: 0 }]);
        for (fragment, source, target) in
            [("keep", &it.states, &it.last_states), ("light", &it.last_states, &it.states)]
        {
            let draw = Draw::to(target, Shader::Shells, fragment, Blend::Replace);
            let resources = [(&it.uniform).into(), (&it.records).into(), (&canvas.raw).into(), source.into()];
            let mut pass = recorder.render("compose", &target.view);
            pass.set_pipeline(&tools.pipelines.render(gpu, draw, &[&it.binder]));
            pass.set_bind_group(0, &it.binder.bind(gpu, &resources), &[]);
            pass.draw(0..3, 0..1);
        }
    }
}
