//! The tags that GeoTIFF and GDAL add to a TIFF file.

use std::io::{Read, Seek};

use tiff::decoder::Decoder;
use tiff::tags::Tag;

use super::placement::SURVEY_FOOT_M;
use super::{FOOT_M, Header, Placement, Stored, Unit};

const GDAL_METADATA: Tag = Tag::Unknown(42112);

const MODEL_TYPE: u16 = 1024;
const RASTER_TYPE: u16 = 1025;
const GEOGRAPHIC_CODE: u16 = 2048;
const SEMI_MAJOR_AXIS: u16 = 2057;
const PROJECTED_CODE: u16 = 3072;
const PROJECTED_UNIT: u16 = 3076;
const VERTICAL_CODE: u16 = 4096;
const VERTICAL_UNIT: u16 = 4099;

const MODEL_PROJECTED: u16 = 1;
const MODEL_GEOGRAPHIC: u16 = 2;
const PIXEL_IS_POINT: u16 = 2;
const USER_DEFINED: u16 = 32767;

/// Fills in a header's position, units, scale and void value.
pub(super) fn read(tiff: &mut Decoder<impl Read + Seek>, header: &mut Header) {
    let directory = tiff.get_tag_u16_vec(Tag::GeoKeyDirectoryTag).unwrap_or_default();
    let doubles = tiff.get_tag_f64_vec(Tag::GeoDoubleParamsTag).unwrap_or_default();
    // An entry holds its value itself, or else the value's place within another tag.
    let entry = |id: u16, tag: u16| {
        let mut entries = directory.chunks_exact(4).skip(1);
        entries.find(|entry| entry[0] == id && entry[1] == tag).map(|entry| entry[3])
    };
    let key = |id| entry(id, 0);
    let double =
        |id| doubles.get(usize::from(entry(id, Tag::GeoDoubleParamsTag.to_u16())?)).copied();
    let code = |id| key(id).filter(|code| (1..USER_DEFINED).contains(code)).map(u32::from);
    let mut text = |tag| tiff.get_tag_ascii_string(tag).unwrap_or_default();
    let [citation, no_data, metadata] =
        [Tag::GeoAsciiParamsTag, Tag::GdalNodata, GDAL_METADATA].map(&mut text);

    header.no_data = no_data.trim().replace(',', ".").parse().ok();
    header.height_unit_m = (key(VERTICAL_UNIT).and_then(unit_m))
        .or_else(|| key(VERTICAL_CODE).and_then(vertical_system_unit_m))
        .or_else(|| named_unit_m(item(&metadata, "unittype")?));
    let [scale, offset] = ["scale", "offset"]
        .map(|role| item(&metadata, role)?.parse::<f64>().ok().filter(|n| n.abs() < 1e9));
    let scale_and_offset =
        [scale.filter(|&scale| scale != 0.0).unwrap_or(1.0), offset.unwrap_or(0.0)];
    header.scale_and_offset = (scale_and_offset != [1.0, 0.0]).then_some(scale_and_offset);
    if header.stored == Stored::Colours {
        (header.no_data, header.scale_and_offset) = (None, None);
    } else if header.scale_and_offset.is_some() || header.height_unit_m.is_some() {
        header.stored = Stored::Heights;
    }

    header.placement = placement(tiff, key(RASTER_TYPE) == Some(PIXEL_IS_POINT), header.size[1]);
    let Some(placement) = &mut header.placement else { return };
    if key(MODEL_TYPE) == Some(MODEL_GEOGRAPHIC) {
        (placement.unit, placement.epsg) = (Some(Unit::Degrees), code(GEOGRAPHIC_CODE));
        placement.radius_m = double(SEMI_MAJOR_AXIS);
    } else if key(MODEL_TYPE) == Some(MODEL_PROJECTED) || key(PROJECTED_CODE).is_some() {
        // GeoTIFF 1.1 leaves out a unit that the code implies, but the system's name shows it.
        let name = citation.split(['|', '+']).next().unwrap_or_default();
        let named_m = [("(ftUS)", SURVEY_FOOT_M), ("(ft)", FOOT_M)]
            .into_iter()
            .find_map(|(suffix, metres)| name.contains(suffix).then_some(metres));
        let metres = key(PROJECTED_UNIT).and_then(unit_m).or(named_m).unwrap_or(1.0);
        (placement.unit, placement.epsg) = (Some(Unit::Length { metres }), code(PROJECTED_CODE));
    }
}

fn placement(
    tiff: &mut Decoder<impl Read + Seek>,
    is_point: bool,
    rows: usize,
) -> Option<Placement> {
    let [scale, ties, matrix] =
        [Tag::ModelPixelScaleTag, Tag::ModelTiepointTag, Tag::ModelTransformationTag]
            .map(|tag| tiff.get_tag_f64_vec(tag).unwrap_or_default());
    let (origin, across, down) = match (&scale[..], &ties[..], &matrix[..]) {
        (&[dx, dy, ..], &[column, row, _, x, y, ..], _) if dx != 0.0 => {
            ([x - column * dx, y + row * dy], [dx, 0.0], [0.0, -dy])
        }
        (_, _, &[a, b, _, x, d, e, _, y, ..]) => ([x, y], [a, d], [b, e]),
        (&[dx, dy, ..], _, _) if dx != 0.0 => ([0.0; 2], [dx, 0.0], [0.0, -dy]),
        _ => return None,
    };
    // Programs write the identity to mean that there is no georeference.
    if (origin, across, down) == ([0.0; 2], [1.0, 0.0], [0.0, 1.0]) {
        return None;
    }
    let inset = if is_point { 0.0 } else { 0.5 };
    let first = [0, 1].map(|i| origin[i] + inset * (across[i] + down[i]));
    Some(Placement::affine(first, across, down, rows))
}

/// The text of the first `<Item role="...">` in GDAL's metadata.
fn item<'a>(metadata: &'a str, role: &str) -> Option<&'a str> {
    let rest = metadata.split_once(&format!("role=\"{role}\""))?.1;
    Some(rest.split_once('>')?.1.split_once('<')?.0.trim())
}

fn unit_m(code: u16) -> Option<f64> {
    match code {
        9001 => Some(1.0),
        9002 => Some(FOOT_M),
        9003 => Some(SURVEY_FOOT_M),
        9036 => Some(1000.0),
        _ => None,
    }
}

fn vertical_system_unit_m(code: u16) -> Option<f64> {
    match code {
        // NAVD88, EGM96, EGM2008
        5703 | 5773 | 3855 => Some(1.0),
        // NAVD88 and NGVD29, in survey feet
        6360 | 5702 => Some(SURVEY_FOOT_M),
        8228 => Some(FOOT_M),
        _ => None,
    }
}

fn named_unit_m(name: &str) -> Option<f64> {
    match name.to_lowercase().as_str() {
        "m" | "metre" | "metres" | "meter" | "meters" => Some(1.0),
        "dm" | "decimetre" | "decimeter" => Some(0.1),
        "cm" | "centimetre" | "centimeter" => Some(0.01),
        "mm" | "millimetre" | "millimeter" => Some(0.001),
        "ft" | "foot" | "feet" => Some(FOOT_M),
        "us survey foot" | "ftus" | "us-ft" | "foot_us" => Some(SURVEY_FOOT_M),
        _ => None,
    }
}
