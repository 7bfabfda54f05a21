//! Wavefront OBJ: positions, faces, and which materials are seen through. Nothing about materials or UVs
//! can fail a level.
//!
//! `tobj` is not used: its errors name no line, it merges objects with groups, and it refuses a bad UV or normal.

use super::objects::{Lineage, Node, Piece};
use super::polygon::triangulate;
use super::scenery::{OPAQUE_FROM, Reason, Sieve, Standing};
use super::sidecars::Sidecars;
use super::soup::Soup;
use super::text;
use crate::{Error, Result, limits};
use glam::{DMat4, Vec3};
use std::collections::{HashMap, HashSet};
use std::io::BufRead;
use std::rc::Rc;

/// Material files that are read for one mesh.
const LIBRARIES: usize = 64;

/// Counts triangles without keeping any, and refuses too many.
pub(super) fn screen(mut file: impl BufRead) -> Result<()> {
    let (mut triangles, mut words, mut is_face, mut in_word) = (0, 0, false, false);
    loop {
        let chunk = file.fill_buf().map_err(|cause| Error::Io(cause.to_string()))?;
        let length = chunk.len().min(1 << 20);
        for &byte in &chunk[..length] {
            if byte > b' ' {
                words += u32::from(!in_word);
                if words == 1 {
                    is_face = !in_word && byte == b'f';
                }
                is_face &= byte != b'#';
                triangles += u64::from(is_face && !in_word && words > 3);
            } else if byte == b'\n' || byte == b'\r' {
                words = 0;
            }
            in_word = byte > b' ';
        }
        if triangles > limits::TRIANGLES {
            return Err(Error::TooLarge(format!(
                "the mesh is over the limit of {} triangles",
                limits::TRIANGLES
            )));
        } else if length == 0 {
            return Ok(());
        }
        file.consume(length);
    }
}

pub(super) fn read(text: &str, sidecars: Sidecars, sieve: &mut Sieve) -> Result<()> {
    screen(text.as_bytes())?;
    let (mut soup, mut groups) = (Soup::default(), Groups::default());
    // Both are `None` while faces are ignored.
    let mut object = sieve.enter(&Standing::default(), None);
    let mut group = object.clone();
    let (mut glass, mut libraries, mut material) = (HashSet::new(), HashSet::new(), String::new());
    let (mut corners, mut joined) = (Vec::new(), String::new());
    for (index, line) in text::lines(text).enumerate() {
        let mut line = line.split('#').next().unwrap_or_default().trim();
        if let Some(start) = line.strip_suffix('\\').filter(|start| !start.starts_with(['m', 'u'])) {
            joined.extend([start, " "]);
            continue;
        } else if !joined.is_empty() {
            joined += line;
            line = &joined;
        }
        let refuse = |cause: &str| Error::invalid(format!("line {}: {cause}: {line:.60}", index + 1));
        let mut words = line.split_ascii_whitespace();
        let keyword = words.next();
        let name = line[keyword.map_or(0, str::len)..].trim();
        if let (Some("o" | "g" | "usemtl"), Some(group)) = (keyword, &group) {
            groups.close_piece(sieve, group, (&material, &glass), &mut soup)?;
        }
        match keyword {
            Some("v") => {
                let mut number = || words.next()?.parse::<f32>().ok().filter(|v| v.is_finite());
                let position = (|| Some(Vec3::new(number()?, number()?, number()?)))();
                soup.positions.push(position.ok_or_else(|| refuse("a vertex needs three numbers"))?);
                limits::check("vertices", soup.positions.len() as u64, 3 * limits::TRIANGLES)?;
            }
            Some("f") if group.is_some() => {
                corners.clear();
                for word in words {
                    let corner = vertex_index(word, soup.positions.len());
                    corners.push(corner.ok_or_else(|| refuse("a face names a vertex that is not there"))?);
                }
                if corners.len() < 3 {
                    return Err(refuse("a face needs three corners"));
                }
                triangulate(&corners, &soup.positions, &mut soup.triangles);
            }
            Some("o") => {
                object = sieve.enter(&Standing::default(), Some(name));
                group.clone_from(&object);
                groups.object = Lineage::default().child(Some(name));
                groups.current.clone_from(&groups.object);
            }
            Some("g") => {
                group = object.as_ref().and_then(|object| sieve.enter(object, Some(name)));
                groups.current = groups.object.child(Some(name));
            }
            Some("usemtl") => material = name.into(),
            Some("mtllib") if libraries.len() < LIBRARIES && libraries.insert(name.to_owned()) => {
                glass.extend(sidecars(name).iter().flat_map(|library| see_through(&text::decode(library))));
            }
            _ => {}
        }
        joined.clear();
    }
    group.map_or(Ok(()), |group| groups.close_piece(sieve, &group, (&material, &glass), &mut soup))
}

/// The file's objects and groups. One that is opened again goes on where it stopped.
#[derive(Default)]
struct Groups {
    object: Lineage,
    current: Lineage,
    nodes: HashMap<Lineage, Rc<Node>>,
    slots: Vec<u32>,
}

impl Groups {
    /// Hands the faces since the last call to `sieve`.
    fn close_piece(
        &mut self,
        sieve: &mut Sieve,
        group: &Standing,
        (material, glass): (&str, &HashSet<String>),
        soup: &mut Soup,
    ) -> Result<()> {
        let standing =
            sieve.with_name(group, Some(material)).because(Reason::SeeThrough, glass.contains(material));
        let new = |lineage: &Lineage| Node { lineage: lineage.clone(), places: vec![DMat4::IDENTITY] }.into();
        let node = self.nodes.entry(self.current.clone()).or_insert_with_key(new).clone();
        sieve.add(standing, Piece { node, shape: soup.split_off(&mut self.slots)?.into() })
    }
}

/// The materials of an MTL file that are seen through. Exporters disagree on what `Tr` means, so only `d` counts.
fn see_through(library: &str) -> Vec<String> {
    let (mut material, mut found) = ("", Vec::new());
    for (keyword, rest) in text::lines(library).filter_map(|line| line.trim().split_once([' ', '\t'])) {
        match keyword {
            "newmtl" => material = rest.trim(),
            "d" if rest.trim().parse().is_ok_and(|opacity: f64| opacity < OPAQUE_FROM) => {
                found.push(material.into())
            }
            _ => {}
        }
    }
    found
}

/// The vertex of a corner such as `7/2/1`, counted from 1, or back from the latest if negative.
fn vertex_index(corner: &str, count: usize) -> Option<u32> {
    let number: i64 = corner.split('/').next()?.parse().ok()?;
    let index = if number < 0 { count as i64 + number } else { number - 1 };
    (0..count as i64).contains(&index).then_some(index as u32)
}
