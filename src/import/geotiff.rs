//! What a GeoTIFF's samples mean in metres, across the ground and up.

use super::image::Image;
use super::notes::Notes;
use super::options::LevelOptions;
use glam::DVec2;
use std::io::Cursor;
use tiff::tags::Tag;

type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

// Keys of the GeoKeyDirectory, and their values, from OGC GeoTIFF 1.1.
const MODEL_TYPE: u16 = 1024;
const PROJECTED_CRS: u16 = 3072;
const PROJECTION_METHOD: u16 = 3075;
const LINEAR_UNITS: u16 = 3076;
const VERTICAL_CRS: u16 = 4096;
const VERTICAL_UNITS: u16 = 4099;
const GEOGRAPHIC: u16 = 2;
const MERCATOR_METHOD: u16 = 7;
const FEET: [u16; 2] = [9002, 9003];
/// Web Mercator under both of its codes, and World Mercator.
const MERCATORS: [u16; 3] = [3857, 3785, 3395];
const GDAL_METADATA: Tag = Tag::Unknown(42112);

const FOOT: f64 = 0.3048;
const EARTH_RADIUS: f64 = 6_378_137.0;

struct Keys(Vec<u16>);

impl Keys {
    fn get(&self, id: u16) -> Option<u16> {
        self.0.as_chunks::<4>().0.iter().skip(1).find(|entry| entry[0] == id).map(|entry| entry[3])
    }

    /// Whether lengths are feet, by their unit or else by the code of their reference system.
    fn in_feet(&self, units: u16, crs: u16) -> Option<bool> {
        self.get(units).map(|unit| FEET.contains(&unit)).or(self.get(crs).map(measures_in_feet))
    }
}

fn measures_in_feet(code: u16) -> bool {
    let ranges = include_str!("epsg_feet.txt").lines().skip(1).flat_map(str::split_whitespace);
    ranges.map(|range| range.split_once('-').unwrap_or((range, range))).any(|(first, last)| {
        first.parse().is_ok_and(|first| code >= first) && last.parse().is_ok_and(|last| code <= last)
    })
}

/// Gives `image` its pixel size and the unit of its samples, if the TIFF says where on Earth it lies.
pub(super) fn apply(
    decoder: &mut Decoder,
    band: usize,
    image: &mut Image,
    options: &LevelOptions,
    notes: &mut Notes,
) {
    let Some((pixel, top)) = placement(decoder) else { return };
    let keys = Keys(decoder.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default());
    let middle = top - pixel.y * image.raster.depth as f64 / 2.0;
    let citation = decoder.get_tag_ascii_string(Tag::GeoAsciiParamsTag).unwrap_or_default().to_lowercase();
    let is_mercator = keys.get(PROJECTED_CRS).is_some_and(|code| MERCATORS.contains(&code))
        || ["pseudo-mercator", "web_mercator"].iter().any(|name| citation.contains(name));
    let feet_across = keys.in_feet(LINEAR_UNITS, PROJECTED_CRS) == Some(true);

    let mut metres = DVec2::ONE;
    if keys.get(MODEL_TYPE) == Some(GEOGRAPHIC) {
        metres = DVec2::new(libm::cos(middle.to_radians()), 1.0) * EARTH_RADIUS.to_radians();
        notes.tell(
            Some("size"),
            format!("The pixel size is in degrees, and was converted at latitude {middle:.2}."),
        );
    } else if is_mercator {
        let latitude = libm::atan(libm::sinh(middle / EARTH_RADIUS));
        metres *= libm::cos(latitude);
        let text = format!(
            "Mercator pixels were converted to true metres at latitude {:.2}.",
            latitude.to_degrees()
        );
        notes.tell(Some("size"), text);
    } else if feet_across {
        metres *= FOOT;
        notes.tell(Some("size"), "The pixel size is in feet, and was converted.");
    } else if keys.get(PROJECTION_METHOD) == Some(MERCATOR_METHOD) && options.size.is_none() {
        notes.warn(
            Some("size"),
            "This Mercator projection's pixels may not be true metres. If not, set --size.",
        );
    }
    image.pixel =
        Some((pixel * metres).as_vec2()).filter(|size| size.is_finite() && size.min_element() > 0.0);

    let feet_up = keys.in_feet(VERTICAL_UNITS, VERTICAL_CRS);
    let length = if feet_up == Some(true) { FOOT } else { 1.0 };
    let metadata = decoder.get_tag_ascii_string(GDAL_METADATA).unwrap_or_default();
    let step = gdal_item(&metadata, "scale", band).filter(|&scale| scale > 0.0).unwrap_or(1.0);
    image.unit = Some((step * length) as f32);
    image.datum = (gdal_item(&metadata, "offset", band).unwrap_or(0.0) * length) as f32;
    if feet_across && feet_up.is_none() && options.height_scale.is_none() {
        let scale = (step * FOOT) as f32 * image.maximum.unwrap_or(1.0);
        let text = format!(
            "The file does not say whether its heights are in feet too. If so, use --height-scale {scale}."
        );
        notes.warn(Some("heightScale"), text).cured_by(scale);
    }
}

/// A pixel's size and the northing of the top edge, in the units of the reference system.
fn placement(decoder: &mut Decoder) -> Option<(DVec2, f64)> {
    let mut numbers = |tag| decoder.get_tag_f64_vec(tag).unwrap_or_default();
    let (scale, tie) = (numbers(Tag::ModelPixelScaleTag), numbers(Tag::ModelTiepointTag));
    match (&scale[..], &tie[..], &numbers(Tag::ModelTransformationTag)[..]) {
        (&[x, y, ..], &[_, row, _, _, northing, ..], _) => Some((DVec2::new(x, y).abs(), northing + row * y)),
        (&[x, y, ..], ..) => Some((DVec2::new(x, y).abs(), 0.0)),
        (.., &[a, b, _, _, c, d, _, top, ..]) => {
            Some((DVec2::new(libm::hypot(a, c), libm::hypot(b, d)), top))
        }
        _ => None,
    }
}

/// A band's number with that role, in the XML that GDAL writes.
fn gdal_item(metadata: &str, role: &str, band: usize) -> Option<f64> {
    let xml = super::text::xml(metadata.trim_end_matches('\0')).ok()?;
    let is_wanted = |item: &roxmltree::Node| {
        item.attribute("role") == Some(role) && item.attribute("sample").unwrap_or("0") == band.to_string()
    };
    xml.descendants().find(is_wanted)?.text()?.trim().parse().ok().filter(|value: &f64| value.is_finite())
}
