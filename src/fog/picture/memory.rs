//! Each team's explored state, its regrowth, and its mirror on the CPU.

use super::brush::Brush;
use crate::Level;
use crate::atlas::Sheet;
use crate::fog::{canvas::Canvas, shaders::Shader};
use crate::gpu::{Blend, Download, Draw, Gpu, Image, Recorder};
use crate::sight::GridLayout;
use crate::team_set::{TEAMS, members};
use wgpu::TextureUsages;

/// Seconds between mirrors while sight keeps changing.
const MIRROR_INTERVAL: f32 = 0.5;

struct Team {
    /// A byte a texel: 255 when seen, falling to 0.
    explored: Image,
    /// `None` where the CPU makes sight and so has explored state already.
    mirror: Option<Download>,
    /// The state on the last canvas, until it has been carried over.
    earlier: Option<Image>,
    /// Whether the texture has changed since the last mirror was sent for.
    stale: bool,
}

/// What is known of where the texels of loaded state lie.
pub(in crate::fog) enum Laid {
    Out(GridLayout),
    On(Sheet),
}

struct Load {
    team: u8,
    laid: Laid,
    bytes: Vec<u8>,
}

impl Load {
    /// Its bytes as they lie on `canvas`.
    fn fitted(self, canvas: &Canvas, level: &Level) -> Vec<u8> {
        let (Self { laid, bytes, .. }, atlas) = (self, &canvas.atlas);
        let from = match laid {
            Laid::Out(layout) if layout == canvas.layout => return bytes,
            Laid::On(sheet) if sheet == atlas.sheet => return bytes,
            Laid::Out(layout) => atlas.sheet_with(level, layout).unwrap_or_else(|| Sheet {
                layout,
                resolution: layout.width.max(layout.height),
                ground: layout,
                lookup: None,
            }),
            Laid::On(sheet) => sheet,
        };
        atlas.carry(&from, &bytes)
    }
}

#[derive(Default)]
pub(in crate::fog) struct Memory {
    teams: [Option<Team>; TEAMS],
    /// Where floors have moved in the atlas: the texel of `earlier` that each takes its state from.
    sources: Option<Image>,
    /// What the host asked for since the last update.
    loads: Vec<Load>,
    resets: bool,
    /// Steps of regrowth, out of 255, that are due but not yet whole.
    regrown: f32,
    since_mirror: f32,
    /// Whether sight has changed since the last mirror, and whether it did so in the last update.
    owed: bool,
    busy: bool,
}

impl Team {
    fn new(gpu: Gpu, canvas: &Canvas, mirrored: bool) -> Self {
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let explored = gpu.image("fog.explored", canvas.size().into(), wgpu::TextureFormat::R8Unorm, usage);
        let mirror = mirrored.then(|| Download::for_image(gpu, "fog.explored.mirror", &explored));
        Self { explored, mirror, earlier: None, stale: false }
    }
}

/// For each texel of `canvas`, the column and row on the sheet `before` that show the same place, counted from 1; 0
/// where none does.
fn sources(gpu: Gpu, canvas: &Canvas, before: &Sheet) -> Image {
    let GridLayout { width, height, .. } = before.layout;
    let texels: Vec<u32> = (1..=height).flat_map(|y| (1..=width).map(move |x| x | y << u16::BITS)).collect();
    let carried = canvas.atlas.carry(before, &texels);
    gpu.filled("fog.explored.sources", canvas.size().into(), wgpu::TextureFormat::Rgba8Unorm, &carried)
}

impl Memory {
    pub fn explored(&self, team: u8) -> Option<&Image> {
        self.teams[usize::from(team)].as_ref().map(|team| &team.explored)
    }

    /// Drops the team's mirror in flight too, which would undo the load.
    pub fn load(&mut self, team: u8, laid: Laid, bytes: &[u8]) {
        self.teams[usize::from(team)] = None;
        self.loads.retain(|load| load.team != team);
        self.loads.push(Load { team, laid, bytes: bytes.into() });
    }

    pub fn reset(&mut self) {
        *self = Self { resets: true, ..Self::default() };
    }

    /// Moves to a new canvas, carrying the state over if there was a sheet of the same level `before`.
    pub fn resize(&mut self, gpu: Gpu, canvas: &Canvas, before: Option<&Sheet>) {
        let has_floors = |sheet: &&Sheet| sheet.lookup.is_some() || canvas.floors.is_some();
        self.sources = before.filter(has_floors).map(|sheet| sources(gpu, canvas, sheet));
        for slot in &mut self.teams {
            *slot = slot.take().filter(|_| before.is_some()).map(|old| {
                let team = Team::new(gpu, canvas, old.mirror.is_some());
                Team { earlier: Some(old.explored), stale: true, ..team }
            });
        }
    }

    /// Applies loads and resets, and gives `teams` a texture each. Says whether any state was replaced.
    pub fn prepare(&mut self, gpu: Gpu, canvas: &Canvas, level: &Level, teams: u16, mirrored: bool) -> bool {
        let replaced = std::mem::take(&mut self.resets) || !self.loads.is_empty();
        for load in self.loads.drain(..) {
            let (team, loaded) = (load.team, Team { stale: true, ..Team::new(gpu, canvas, mirrored) });
            gpu.write(&loaded.explored, [0; 3], canvas.size().into(), &load.fitted(canvas, level));
            self.teams[usize::from(team)] = Some(loaded);
        }
        for team in members(teams) {
            self.teams[usize::from(team)].get_or_insert_with(|| Team::new(gpu, canvas, mirrored));
        }
        replaced
    }

    /// The steps out of 255 that are forgotten after another `dt` seconds.
    pub fn regrow(&mut self, dt: f32, regrowth: f32) -> u8 {
        self.regrown = if regrowth > 0.0 { (self.regrown + 255.0 * dt / regrowth).min(255.0) } else { 0.0 };
        let steps = self.regrown as u8;
        self.regrown -= f32::from(steps);
        steps
    }

    /// Notes whether an update changed anything but regrowth.
    pub fn set_busy(&mut self, busy: bool) {
        self.busy = busy;
        self.owed |= busy;
    }

    /// Lets state regrow if `forgets`, and adds the sight of `teams`.
    pub(super) fn record(&mut self, brush: &mut Brush, recorder: &mut Recorder, teams: u16, forgets: bool) {
        let (canvas, sources) = (brush.canvas, self.sources.take());
        let carrier = if sources.is_some() { "carry" } else { "resample" };
        for (team, index) in self.teams.iter_mut().zip(0_u32..) {
            let Some(team) = team else { continue };
            let earlier = team.earlier.take();
            let steps = [
                earlier.is_some().then_some((carrier, Blend::Replace)),
                forgets.then_some(("forget", Blend::Subtract)),
                (teams >> index & 1 == 1).then_some(("remember", Blend::Max)),
            ];
            if steps.iter().all(Option::is_none) {
                continue;
            }
            team.stale = true;
            let mut pass = recorder.render("memory", &team.explored.view);
            for (fragment, blend) in steps.into_iter().flatten() {
                let draw = Draw::to(&team.explored, Shader::Memory, fragment, blend);
                brush.prepare(&mut pass, draw, &canvas.stamps, [earlier.as_ref(), sources.as_ref()]);
                pass.draw(canvas.vertices(), index..index + 1);
            }
        }
    }

    /// Sends for the state that has changed, twice a second or as soon as sight comes to rest.
    pub fn mirror(&mut self, encoder: &mut wgpu::CommandEncoder, dt: f32) {
        self.since_mirror += dt;
        if self.since_mirror < MIRROR_INTERVAL && (self.busy || !self.owed) {
            return;
        }
        self.since_mirror = 0.0;
        self.owed = false;
        for team in self.teams.iter_mut().flatten().filter(|team| team.stale) {
            match &mut team.mirror {
                Some(mirror) if mirror.is_idle() => {
                    mirror.start_image(encoder, &team.explored);
                    team.stale = false;
                }
                Some(_) => self.owed = true,
                None => {}
            }
        }
    }

    /// A team's state that has come.
    pub fn take(&mut self) -> Option<(u8, Vec<u8>)> {
        self.teams.iter_mut().zip(0..).find_map(|(team, index)| {
            let Team { explored, mirror, stale, .. } = team.as_mut()?;
            let (width, stride) = (explored.texture.width() as usize, Download::stride(explored) as usize);
            let rows =
                |bytes: &[u8]| bytes.chunks(stride).map(|row| &row[..width]).collect::<Vec<_>>().concat();
            let bytes = mirror.as_mut()?.take(rows)?;
            *stale |= bytes.is_err();
            Some((index, bytes.ok()?))
        })
    }

    /// Whether a load or reset waits for an update.
    pub fn wants_update(&self) -> bool {
        self.resets || !self.loads.is_empty()
    }

    /// Whether no mirror is owed or in flight.
    pub fn is_settled(&self) -> bool {
        let mut mirrors = self.teams.iter().flatten().filter_map(|team| team.mirror.as_ref());
        !self.owed && !mirrors.any(Download::is_in_flight)
    }
}
