//! Buffers, views and accessors: embedded, external, strided, sparse, quantised or meshopt-compressed.

use super::document::{Document, damaged, item};
use crate::import::{sidecars::Sidecars, text::unescape};
use crate::{Error, Result, limits};
use glam::Vec3;
use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf::json::{Accessor, Buffer, Index, buffer::View, validation::Checked};
use meshoptimizer_rs::codec::{self, Filter, Mode};
use serde::Deserialize;
use std::borrow::Cow;
use std::rc::Rc;

/// Loads each buffer and decodes each view when first needed.
pub(super) struct Data<'a> {
    document: &'a Document,
    bin: Option<&'a [u8]>,
    sidecars: Sidecars<'a>,
    buffers: Vec<Option<Cow<'a, [u8]>>>,
    decoded: Vec<Option<Vec<u8>>>,
    unpacked: u64,
    /// The latest positions, which the next primitives often share.
    positions: Option<(usize, Rc<[Vec3]>)>,
}

/// A view's `EXT_meshopt_compression` or `KHR_meshopt_compression`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Meshopt {
    buffer: Index<Buffer>,
    #[serde(default)]
    byte_offset: u64,
    byte_length: u64,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

fn range(bytes: &[u8], offset: u64, length: u64) -> Result<&[u8]> {
    let end = offset.checked_add(length).filter(|&end| end <= bytes.len() as u64);
    let end = end.ok_or_else(|| damaged("some data lies past the end of its buffer"))?;
    Ok(&bytes[offset as usize..end as usize])
}

impl<'a> Data<'a> {
    pub fn new(document: &'a Document, bin: Option<&'a [u8]>, sidecars: Sidecars<'a>) -> Self {
        let (buffers, decoded) =
            (vec![None; document.buffers.len()], vec![None; document.buffer_views.len()]);
        Self { document, bin, sidecars, buffers, decoded, unpacked: 0, positions: None }
    }

    /// Whether the accessor has data of its own, as a Draco mesh with an uncompressed fallback does.
    pub fn is_stored(&self, index: Index<Accessor>) -> bool {
        self.document.accessors.get(index.value()).is_some_and(|accessor| accessor.buffer_view.is_some())
    }

    /// What an accessor's stored numbers are divided by: their type's maximum if they are normalised, else 1.
    pub fn divisor(&self, index: Index<Accessor>) -> Result<f64> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        Ok(match accessor.component_type {
            Checked::Valid(GenericComponentType(kind)) if accessor.normalized => match kind {
                ComponentType::I8 => 127.0,
                ComponentType::U8 => 255.0,
                ComponentType::I16 => 32767.0,
                ComponentType::U16 => 65535.0,
                ComponentType::U32 | ComponentType::F32 => 1.0,
            },
            _ => 1.0,
        })
    }

    fn buffer(&mut self, index: Index<Buffer>) -> Result<&[u8]> {
        let buffer = item(&self.document.buffers, index, "buffer")?;
        let slot = &mut self.buffers[index.value()];
        let bytes = match (slot.take(), buffer.uri.as_deref()) {
            (Some(bytes), _) => bytes,
            (None, None) => self.bin.ok_or_else(|| damaged(format!("buffer {index} has no data")))?.into(),
            (None, Some(uri)) => match uri.strip_prefix("data:").and_then(|uri| uri.split_once(";base64,")) {
                Some((_, text)) => crate::import::text::base64(text).map_err(damaged)?.into(),
                None => {
                    let bytes = (self.sidecars)(&unescape(uri))
                        .or_else(|cause| (self.sidecars)(uri).or(Err(cause)))?;
                    self.unpacked += bytes.len() as u64;
                    limits::check("bytes of buffers", self.unpacked, limits::UNPACKED_BYTES)?;
                    bytes
                }
            },
        };
        Ok(slot.insert(bytes))
    }

    /// A view's bytes, and its stride if it has one.
    pub fn view(&mut self, index: Index<View>) -> Result<(&[u8], Option<usize>)> {
        let view = item(&self.document.buffer_views, index, "buffer view")?;
        let stride = view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0);
        let packed = view.extensions.as_ref().and_then(|all| {
            all.others.get("EXT_meshopt_compression").or(all.others.get("KHR_meshopt_compression"))
        });
        let Some(packed) = packed else {
            let offset = view.byte_offset.map_or(0, |offset| offset.0);
            return Ok((range(self.buffer(view.buffer)?, offset, view.byte_length.0)?, stride));
        };
        let bytes = match self.decoded[index.value()].take() {
            Some(bytes) => bytes,
            None => self.unpack(&Meshopt::deserialize(packed).map_err(damaged)?)?,
        };
        Ok((self.decoded[index.value()].insert(bytes), stride))
    }

    fn unpack(&mut self, packed: &Meshopt) -> Result<Vec<u8>> {
        let length = (packed.count as u64).saturating_mul(packed.byte_stride as u64);
        self.unpacked = self.unpacked.saturating_add(length);
        limits::check("unpacked bytes", self.unpacked, limits::UNPACKED_BYTES)?;
        // The codec packs at most 1024 to 1, which exposes a count that promises more than is there.
        if length / 2048 > packed.byte_length {
            return Err(damaged("a meshopt view is too small for its count"));
        }
        let source = range(self.buffer(packed.buffer)?, packed.byte_offset, packed.byte_length)?;
        let (count, stride, workspace) = (packed.count, packed.byte_stride, &mut Default::default());
        // The codecs are called directly, since the crate's reader of views refuses version 1 streams.
        let mut decode = || {
            let mut bytes = match Mode::parse(&packed.mode)? {
                Mode::Attributes => codec::decode_vertex_buffer(count, stride, source, workspace),
                Mode::Triangles => codec::decode_index_buffer(count, stride, source, workspace),
                Mode::Indices => codec::decode_index_sequence(count, stride, source, workspace),
            }?;
            match Filter::parse(packed.filter.as_deref().unwrap_or("NONE"))? {
                Filter::None => Ok(()),
                Filter::Octahedral => codec::decode_filter_oct(&mut bytes, count, stride, workspace),
                Filter::Quaternion => codec::decode_filter_quat(&mut bytes, count, stride, workspace),
                Filter::Exponential => codec::decode_filter_exp(&mut bytes, count, stride, workspace),
            }
            .map(|()| bytes)
        };
        decode().map_err(|cause| damaged(format!("a meshopt view does not decode ({cause})")))
    }

    /// `count` elements of `N` components each.
    fn elements<T, const N: usize>(
        &mut self,
        (view, offset): (Index<View>, u64),
        count: u64,
        kind: ComponentType,
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<[T; N]>> {
        let (bytes, stride) = self.view(view)?;
        let (size, stride) = (kind.size(), stride.unwrap_or(kind.size() * N));
        if stride < size * N {
            return Err(damaged("a buffer view's stride is shorter than its elements"));
        }
        let length = count
            .checked_sub(1)
            .map_or(0, |gaps| gaps.saturating_mul(stride as u64).saturating_add((size * N) as u64));
        let component = |bytes: &[u8]| match kind {
            ComponentType::I8 => f64::from(bytes[0] as i8),
            ComponentType::U8 => bytes[0].into(),
            ComponentType::I16 => i16::from_le_bytes([bytes[0], bytes[1]]).into(),
            ComponentType::U16 => u16::from_le_bytes([bytes[0], bytes[1]]).into(),
            ComponentType::U32 => u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
            ComponentType::F32 => f32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]).into(),
        };
        let elements = range(bytes, offset, length)?.chunks(stride);
        Ok(elements.map(|bytes| std::array::from_fn(|n| convert(component(&bytes[n * size..])))).collect())
    }

    fn read<T: Copy, const N: usize>(
        &mut self,
        index: Index<Accessor>,
        convert: impl Fn(f64) -> T,
    ) -> Result<Vec<[T; N]>> {
        let accessor = item(&self.document.accessors, index, "accessor")?;
        let kind = match (&accessor.component_type, &accessor.type_) {
            (Checked::Valid(GenericComponentType(kind)), Checked::Valid(shape))
                if shape.multiplicity() == N =>
            {
                *kind
            }
            _ => return Err(damaged(format!("accessor {index} has the wrong type"))),
        };
        let divisor = self.divisor(index)?;
        let convert = |value: f64| convert(if divisor > 1.0 { (value / divisor).max(-1.0) } else { value });
        let offset = accessor.byte_offset.map_or(0, |offset| offset.0);
        let mut values = match accessor.buffer_view {
            Some(view) => self.elements((view, offset), accessor.count.0, kind, convert)?,
            None if accessor.sparse.is_some() => vec![[convert(0.0); N]; accessor.count.0 as usize],
            None => {
                return Err(Error::invalid(format!(
                    "accessor {index} has no data: it needs an extension that is not read"
                )));
            }
        };
        if let Some(sparse) = &accessor.sparse {
            let Checked::Valid(IndexComponentType(index_kind)) = sparse.indices.component_type else {
                return Err(damaged(format!("accessor {index} has sparse indices of the wrong type")));
            };
            let source = (sparse.indices.buffer_view, sparse.indices.byte_offset.0);
            let places = self.elements(source, sparse.count.0, index_kind, |place| place as usize)?;
            let source = (sparse.values.buffer_view, sparse.values.byte_offset.0);
            for ([place], value) in
                places.into_iter().zip(self.elements(source, sparse.count.0, kind, convert)?)
            {
                *values
                    .get_mut(place)
                    .ok_or_else(|| damaged("a sparse index lies outside its accessor"))? = value;
            }
        }
        Ok(values)
    }

    pub fn floats<const N: usize>(&mut self, index: Index<Accessor>) -> Result<Vec<[f32; N]>> {
        self.read(index, |value| value as f32)
    }

    pub fn positions(&mut self, index: Index<Accessor>) -> Result<Rc<[Vec3]>> {
        let positions = match self.positions.take() {
            Some((latest, positions)) if latest == index.value() => positions,
            _ => self.floats::<3>(index)?.into_iter().map(Vec3::from).collect(),
        };
        self.positions = Some((index.value(), positions.clone()));
        Ok(positions)
    }

    pub fn indices(&mut self, index: Index<Accessor>) -> Result<Vec<u32>> {
        Ok(self.read::<u32, 1>(index, |value| value as u32)?.into_flattened())
    }
}
