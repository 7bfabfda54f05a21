//! A level's parts and its blockers on the GPU, and the WGSL that joins their snippets.

use crate::gpu::{Buffer, Gpu, Image, Resource, Slot, Table, wgsl};
use crate::level::upload::{Ledger, Snippet, Texture, Upload};
use crate::level::{Level, Part, Properties};
use crate::{Result, Sight};
use std::sync::Arc;
use wgpu::TextureFormat::{R32Float, Rg32Uint};

/// Bindings of group 0 that `scene.wgsl` and `chart.wgsl` declare, ahead of the parts'.
pub(super) const SCENE_SLOTS: [Slot; 5] =
    [Slot::Uniform, Slot::Integers, Slot::NearestSampler, Slot::Uniform, Slot::Floats];
/// Bytes that a part's uniform may take, with the padding that WGSL adds.
const UNIFORM_BYTES: u64 = 96;
const LABEL: &str = "fog.level";

/// One of a part's textures.
enum Stored {
    Image(Image, Slot),
    Table(Table),
}

impl Stored {
    fn new(gpu: Gpu, texture: &Texture) -> Result<Self> {
        let image = |size: &glam::UVec2, format, slot| {
            gpu.fit("the level", size.max_element())?;
            Ok(Self::Image(gpu.image(LABEL, (*size).into(), format, wgpu::TextureUsages::COPY_DST), slot))
        };
        let mut stored = match texture {
            Texture::Floats { size, .. } => image(size, R32Float, Slot::Floats),
            Texture::Pairs { size, .. } => image(size, Rg32Uint, Slot::Integers),
            Texture::Table(_) | Texture::Rows { .. } | Texture::Changes(_) => {
                Ok(Self::Table(Table::of_rows(gpu, LABEL)))
            }
        }?;
        stored.write(gpu, texture).map(|()| stored)
    }

    /// Only a table can change its size.
    fn write(&mut self, gpu: Gpu, texture: &Texture) -> Result<()> {
        match (self, texture) {
            (Self::Image(image, _), Texture::Floats { size, texels }) => {
                gpu.write(image, [0; 3], (*size).into(), texels)
            }
            (Self::Image(image, _), Texture::Pairs { size, texels }) => {
                gpu.write(image, [0; 3], (*size).into(), texels)
            }
            (Self::Table(table), Texture::Table(rows)) => table.set(gpu, rows)?,
            (Self::Table(table), Texture::Rows { capacity, runs }) => {
                table.reserve::<[u32; 4]>(gpu, *capacity)?;
                runs.iter().for_each(|(first, rows)| table.write(gpu, *first, rows));
            }
            (_, Texture::Changes(changes)) if changes.is_empty() => {}
            (Self::Image(image, _), Texture::Changes(changes)) => {
                for (corner, size, texels) in changes {
                    gpu.write(image, corner.extend(0).into(), (*size).into(), texels);
                }
            }
            _ => unreachable!("a part always uploads the same kinds of texture"),
        }
        Ok(())
    }

    fn binding(&self) -> (Slot, Resource) {
        match self {
            Self::Image(image, slot) => (*slot, image.into()),
            Self::Table(table) => (Slot::Integers, table.into()),
        }
    }
}

struct StoredPart {
    /// As it was last uploaded. A part that changes is a new one.
    part: Arc<dyn Part>,
    snippet: Snippet,
    uniform: Buffer,
    ledger: Ledger,
    textures: Vec<Stored>,
}

impl StoredPart {
    fn new(gpu: Gpu, part: Arc<dyn Part>) -> Result<Self> {
        let Upload { snippet, uniform: bytes, textures, ledger } = part.upload();
        let uniform = gpu.buffer(LABEL, UNIFORM_BYTES, wgpu::BufferUsages::UNIFORM);
        gpu.set(&uniform, &bytes);
        let textures = textures.iter().map(|texture| Stored::new(gpu, texture)).collect::<Result<_>>()?;
        Ok(Self { part, snippet, uniform, ledger, textures })
    }

    fn follow(&mut self, gpu: Gpu, part: Arc<dyn Part>) -> Result<()> {
        if !Arc::ptr_eq(&self.part, &part) {
            // After a failure there is no ledger, and all is sent.
            let last = std::mem::replace(&mut self.ledger, Box::new(()));
            let Upload { uniform, textures, ledger, .. } = part.upload_since(&*self.part, last);
            gpu.set(&self.uniform, &uniform);
            self.textures
                .iter_mut()
                .zip(&textures)
                .try_for_each(|(stored, texture)| stored.write(gpu, texture))?;
            (self.part, self.ledger) = (part, ledger);
        }
        Ok(())
    }
}

/// The level's parts, and then the blockers.
fn parts_of(sight: &Sight) -> impl Iterator<Item = Arc<dyn Part>> {
    sight.level().parts().iter().cloned().chain([sight.blockers.clone() as Arc<dyn Part>])
}

pub(super) struct StoredLevel {
    parts: Vec<StoredPart>,
    /// What every compute shader for this level begins with.
    pub wgsl: Arc<str>,
    has_storeys: bool,
}

impl StoredLevel {
    pub fn new(gpu: Gpu, sight: &Sight) -> Result<Self> {
        let parts: Vec<_> = parts_of(sight).map(|part| StoredPart::new(gpu, part)).collect::<Result<_>>()?;
        let snippets: Vec<_> = parts.iter().map(|part| part.snippet).collect();
        Ok(Self {
            wgsl: level_wgsl(sight.level(), &snippets).into(),
            parts,
            has_storeys: sight.level().has_storeys(),
        })
    }

    /// Whether it has the same kinds of part as `sight`, and storeys if that has. An edit can change either.
    pub fn fits(&self, sight: &Sight) -> bool {
        let kind = |part: &dyn Part| (part as &dyn std::any::Any).type_id();
        self.parts.iter().map(|it| kind(&*it.part)).eq(parts_of(sight).map(|part| kind(&*part)))
            && self.has_storeys == sight.level().has_storeys()
    }

    /// Uploads the parts that breaches and edits have changed, and the blockers if they have.
    pub fn follow(&mut self, gpu: Gpu, sight: &Sight) -> Result<()> {
        self.parts.iter_mut().zip(parts_of(sight)).try_for_each(|(stored, part)| stored.follow(gpu, part))
    }

    /// Each part's bindings, in the order of [`wgsl`](Self::wgsl).
    pub fn bindings(&self) -> impl Iterator<Item = (Slot, Resource)> {
        self.parts.iter().flat_map(|part| {
            std::iter::once((Slot::Uniform, (&part.uniform).into()))
                .chain(part.textures.iter().map(Stored::binding))
        })
    }
}

/// The snippets with their bindings numbered, and the functions that ask them all. `snippets` begin
/// with one for each of the level's parts.
fn level_wgsl(level: &Level, snippets: &[Snippet]) -> String {
    let mut source = String::from(wgsl!("table", "parts/common", "parts/buckets"));
    let mut bindings = SCENE_SLOTS.len()..;
    for snippet in snippets {
        let mut pieces = snippet.source.split("@binding(NEXT)");
        source.extend(pieces.next());
        source
            .extend(pieces.zip(&mut bindings).map(|(piece, binding)| format!("@binding({binding}){piece}")));
    }
    // What stands on the ground goes first, as it often leaves the ground less to do.
    let parts = level.parts().iter().zip(snippets).rev();
    type Includes = fn(Properties) -> bool;
    let groups: [(&str, Includes); 3] =
        [("level", |_| true), ("faces", |it| it.has_faces), ("unmapped", |it| it.is_unmapped)];
    for (group, includes) in groups {
        let names = parts.clone().filter(|(part, _)| includes(part.properties())).map(|(_, it)| it.name);
        let clear =
            names.clone().fold("true".to_owned(), |all, name| format!("{all} && {name}_clear(start, end)"));
        let sweep = names.fold("hidden".to_owned(), |inner, name| format!("{name}_sweep({inner}, ray)"));
        source += &format!("fn {group}_clear(start: vec3f, end: vec3f) -> bool {{ return {clear}; }}\n");
        source += &format!(
            "fn {group}_sweep(hidden: Intervals, ray: SweepRay) -> Intervals {{ return {sweep}; }}\n"
        );
    }
    source +=
        &format!("fn level_ground(point: vec2f) -> f32 {{ return {}_ground(point); }}\n", snippets[0].name);
    let properties = level.properties();
    let constants = [
        ("HAS_FACES", properties.has_faces),
        ("HAS_UNMAPPED", properties.is_unmapped),
        ("HAS_UNMAPPED_FACES", properties.has_unmapped_faces),
        ("ONLY_FACES", properties.has_only_faces()),
        ("STEPPED_GROUND", properties.is_stepped),
        ("HAS_STOREYS", level.has_storeys()),
    ];
    source.extend(constants.map(|(name, value)| format!("const {name} = {value};\n")));
    source
}

#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests {
    use super::*;
    use crate::fog::sight::charts::ChartUniform;
    use crate::fog::sight::scene::{Pass, SceneUniform, SightShader};
    use crate::gpu::ShaderSource;
    use crate::gpu::layout_checks::{assert_layout, validated};
    use crate::level::{Floor, Heightfield, Line, LineKind, Object, Scene, Walls};
    use glam::{Vec2, Vec3};

    fn levels() -> [Level; 5] {
        let field = Heightfield::new(2, 2, vec![0.0; 4], Vec2::ZERO, Vec2::ONE).unwrap();
        let walls = Walls::new(1, 1, vec![1.0], Vec3::ZERO, Vec2::ONE).unwrap();
        let town = Level::from_terrain(field.clone(), walls.clone()).unwrap();
        let mesh = Level::from_mesh(town.to_mesh(), Floor::default()).unwrap();
        let objects = vec![Object::new("copy", town.to_mesh()).unwrap()];
        let lines = vec![Line::new(LineKind::Door, [Vec2::ZERO, Vec2::ONE])];
        let all = Scene {
            terrain: Some(field.clone()),
            walls: Some(walls.clone()),
            lines,
            objects,
            ..Scene::default()
        };
        let all = Level::from_scene(all).unwrap();
        [Level::from_heightfield(field).unwrap(), Level::from_walls(walls).unwrap(), town, mesh, all]
    }

    #[test]
    fn every_pass_is_valid_on_every_level_and_binds_what_the_parts_upload() {
        for level in levels() {
            let parts: Vec<_> = parts_of(&Sight::live(level.clone(), &Default::default())).collect();
            let snippets: Vec<_> = parts.iter().map(|part| part.upload().snippet).collect();
            // The bytes of each uniform, and `None` for each texture.
            let uploaded = parts.iter().flat_map(|part| {
                let Upload { uniform, textures, .. } = part.upload();
                [Some(uniform.len())].into_iter().chain(vec![None; textures.len()])
            });
            for pass in [Pass::Profile, Pass::Reveal, Pass::Readback] {
                let module =
                    validated(&SightShader { pass, level: level_wgsl(&level, &snippets).into() }.source());
                let mut declared: Vec<_> = (module.global_variables.iter())
                    .filter_map(|(_, it)| {
                        Some((it.binding.filter(|binding| binding.group == 0)?.binding, it))
                    })
                    .collect();
                declared.sort_by_key(|&(binding, _)| binding);
                assert_eq!(declared.len() - SCENE_SLOTS.len(), uploaded.clone().count());
                for ((_, variable), bytes) in declared[SCENE_SLOTS.len()..].iter().zip(uploaded.clone()) {
                    let size = module.types[variable.ty].inner.size(module.to_ctx()) as usize;
                    assert_eq!(variable.space == naga::AddressSpace::Uniform, bytes.is_some());
                    assert!(
                        bytes.is_none_or(|bytes| (bytes..bytes + 8).contains(&size)),
                        "{:?}",
                        variable.name
                    );
                    assert!(size as u64 <= UNIFORM_BYTES);
                }
                assert_layout!(module, "Scene", SceneUniform:
                    low target_height high eye_height blocks bins texel offset column_diagonal step reach leak blur
                    directions interpolate bin_shift stamp teams dirty_blocks probes);
                assert_layout!(module, "Chart", ChartUniform:
                    origin first last lowest highest column_side is_thick layer padding);
            }
        }
    }
}
