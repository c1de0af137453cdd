//! OpenEXR images: the channel Y, or else R, or else the only one.

use std::fs::File;
use std::io::BufReader;

use exr::block::reader::{ChunksReader, Reader};
use exr::error::Error;
use exr::meta::attribute::{ChannelDescription, SampleType};
use exr::prelude::{Vec2, f16};

use super::{Body, Canvas, Header, Stored};
use crate::Fault;

/// Far more samples than any of the format's compressions fits in one byte.
const MOST_SAMPLES_A_BYTE: u64 = 20_000;

pub(super) fn open(file: File, bytes: u64) -> Result<(Header, Body), Fault> {
    let reader =
        exr::block::read(BufReader::new(file), false).map_err(|error| fault("header", error))?;
    let found =
        reader.headers().iter().enumerate().find_map(|(layer, header)| {
            Some((layer, header, height_channel(&header.channels.list)?))
        });
    let Some((layer, header, channel)) = found else {
        let channels = reader.headers().iter().flat_map(|header| &header.channels.list);
        let names: Vec<_> = channels.map(|channel| channel.name.to_string()).collect();
        let cause = format!("it has no channel Y or R to hold heights, only {}", names.join(", "));
        return Err(Fault::Unsupported(cause));
    };
    let size = [header.layer_size.width(), header.layer_size.height()];
    let chunks = reader.headers().iter().map(|header| header.chunk_count as u64).sum::<u64>();
    if chunks * 8 > bytes || size[0] as u64 * size[1] as u64 / MOST_SAMPLES_A_BYTE > bytes {
        return Err(Fault::too_short(size, bytes));
    }
    let body: Body = Box::new(move |canvas| read(reader, layer, channel, canvas));
    Ok((Header::new(size, Stored::Floats), body))
}

fn height_channel(channels: &[ChannelDescription]) -> Option<usize> {
    let named = |wanted: &str| {
        channels.iter().position(|channel| {
            let name = channel.name.to_string();
            name.rsplit('.').next().is_some_and(|last| last.eq_ignore_ascii_case(wanted))
        })
    };
    let only = (channels.len() == 1).then_some(0);
    ["Y", "R", "height", "V", "Z"].into_iter().find_map(named).or(only)
}

fn read(
    reader: Reader<BufReader<File>>,
    layer: usize,
    channel: usize,
    canvas: &mut Canvas,
) -> Result<(), Fault> {
    let channels = reader.headers()[layer].channels.clone();
    let rows = canvas.rows();
    let blocks = reader.filter_chunks(false, |_, _, block| {
        let top = block.pixel_position.y();
        let is_wanted = top < rows.end && top + block.pixel_size.height() > rows.start;
        block.layer == layer && block.level == Vec2(0, 0) && is_wanted
    });
    let blocks = blocks.map_err(|error| fault("table of blocks", error))?;
    let count = blocks.expected_chunk_count();
    for (index, block) in blocks.sequential_decompressor(true).enumerate() {
        let in_block = |error| fault(&format!("block {} of {count}", index + 1), error);
        let block = block.map_err(in_block)?;
        if block.index.layer != layer {
            return Err(in_block(Error::Invalid("it belongs to another layer".into())));
        }
        for line in block.lines(&channels).filter(|line| line.location.channel == channel) {
            let values: Result<Vec<f32>, Error> = match channels.list[channel].sample_type {
                SampleType::F16 => line.read_samples::<f16>().map(|v| v.map(f16::to_f32)).collect(),
                SampleType::F32 => line.read_samples::<f32>().collect(),
                SampleType::U32 => {
                    line.read_samples::<u32>().map(|v| v.map(|v| v as f32)).collect()
                }
            };
            let Vec2(column, row) = line.location.position;
            canvas.put(column, row, &values.map_err(in_block)?);
        }
    }
    Ok(())
}

fn fault(place: &str, error: Error) -> Fault {
    match error {
        Error::NotSupported(what) => Fault::Unsupported(format!(
            "this kind of OpenEXR file cannot be read ({what}); save it flat, with ZIP compression"
        )),
        error => Fault::damaged(place, format!("the file is truncated or damaged ({error})")),
    }
}
