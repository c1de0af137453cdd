//! Reads entries, from any number of threads, and trusts no size that the file states.

use std::collections::BTreeSet;
use std::io::{self, Cursor, Read};

use zip::ZipArchive;

use super::{MOST_ENTRIES, SIGNATURE};
use crate::error::require;
use crate::manifest::{self, Manifest};
use crate::{PackError, names};

type Zip<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// A zip file whose entries are exactly those that its manifest lists, with their sizes.
pub struct Archive<'a> {
    zip: Zip<'a>,
    pub manifest: Manifest,
}

/// An entry that is being read.
pub struct Content<'a> {
    name: &'a str,
    reader: &'a mut dyn Read,
    hasher: blake3::Hasher,
}

impl Content<'_> {
    pub fn fill(&mut self, buffer: &mut [u8]) -> Result<(), PackError> {
        self.reader.read_exact(buffer).map_err(|cause| unreadable(self.name, &cause))?;
        self.hasher.update(buffer);
        Ok(())
    }
}

impl<'a> Archive<'a> {
    pub fn open(bytes: &'a [u8]) -> Result<Self, PackError> {
        if !bytes.starts_with(SIGNATURE) {
            return Err(PackError::not_a_pack(match bytes {
                [] => "it is empty",
                _ if bytes.starts_with(b"version https://git-lfs") => {
                    "it is a Git LFS pointer; `git lfs pull` fetches the pack"
                }
                _ => "it is not a zip file",
            }));
        }
        let mut zip = Zip::new(Cursor::new(bytes)).map_err(|cause| unlisted(bytes, &cause))?;
        if zip.len() > MOST_ENTRIES {
            return Err(PackError::not_a_pack(format!("it has over {MOST_ENTRIES} entries")));
        }
        let manifest = read_manifest(&mut zip)?;
        if zip.has_duplicate_names() {
            check_names(local_entries(bytes).map(|(name, _)| name))?;
            return Err(PackError::not_a_pack("its list of entries names one twice"));
        }
        let names = zip.file_names_raw().map(|name| String::from_utf8_lossy(name).into_owned());
        // Other zip programs add an entry for each folder.
        let names: Vec<_> = names.filter(|name| !name.ends_with('/')).collect();
        check_names(names.iter().cloned())?;
        for (name, listing) in &manifest.entries {
            let found = size_of(&zip, name).ok_or_else(|| PackError::entry(name, "is missing"))?;
            if found != listing.bytes {
                let fault = if found < listing.bytes { "truncated" } else { "oversized" };
                let listed = listing.bytes;
                let reason = format!("is {fault}: it has {found} bytes, and should have {listed}");
                return Err(PackError::entry(name, reason));
            }
        }
        for name in &names {
            let is_listed = (name == manifest::NAME) != manifest.entries.contains_key(name);
            require(is_listed, name, "is not in the manifest")?;
        }
        for name in manifest.entries.keys() {
            require(names::is_safe(name) && name != manifest::NAME, name, UNSAFE)?;
        }
        Ok(Self { zip, manifest })
    }

    pub fn has(&self, name: &str) -> bool {
        self.manifest.entries.contains_key(name)
    }

    pub fn size(&self, name: &str) -> Result<u64, PackError> {
        let listing = self.manifest.entries.get(name);
        listing.map(|listing| listing.bytes).ok_or_else(|| PackError::entry(name, "is missing"))
    }

    /// The whole of an entry.
    pub fn read(&self, name: &str, most_bytes: u64) -> Result<Vec<u8>, PackError> {
        let size = self.size(name)?;
        check_size(name, size, most_bytes)?;
        let mut bytes = reserved(name, size as usize)?;
        self.stream(name, |content| {
            // In steps, so that memory is touched only for what is really there.
            while let (start, end) = (bytes.len(), (bytes.len() + (1 << 20)).min(size as usize))
                && start < end
            {
                bytes.resize(end, 0);
                content.fill(&mut bytes[start..])?;
            }
            Ok(())
        })?;
        Ok(bytes)
    }

    /// Has `take` read the whole of an entry, and then checks what it was given.
    pub fn stream(
        &self,
        name: &str,
        take: impl FnOnce(&mut Content) -> Result<(), PackError>,
    ) -> Result<(), PackError> {
        let mut zip = self.zip.clone();
        let reader = &mut zip.by_name(name).map_err(|cause| damaged(name, &cause))?;
        let mut content = Content { name, reader, hasher: blake3::Hasher::new() };
        take(&mut content)?;
        let more = content.reader.read(&mut [0]).map_err(|cause| unreadable(name, &cause))?;
        require(more == 0, name, "is oversized: it holds more than its stated size")?;
        let listed = self.manifest.entries.get(name).map(|listing| listing.blake3.as_str());
        let is_whole = listed == Some(content.hasher.finalize().to_hex().as_str());
        require(is_whole, name, "is damaged: its checksum is not the manifest's")
    }
}

/// An empty list with room for an entry's items.
pub fn reserved<T>(name: &str, items: usize) -> Result<Vec<T>, PackError> {
    let mut list = Vec::new();
    require(list.try_reserve_exact(items).is_ok(), name, "does not fit in memory")?;
    Ok(list)
}

const UNSAFE: &str = "has a name that is not safe to unpack";

fn read_manifest(zip: &mut Zip) -> Result<Manifest, PackError> {
    let name = manifest::NAME;
    let size = size_of(zip, name).ok_or_else(|| PackError::entry(name, "is missing"))?;
    check_size(name, size, manifest::MOST_BYTES)?;
    let (file, mut bytes) = (zip.by_name(name).map_err(|cause| damaged(name, &cause))?, Vec::new());
    file.take(size + 1).read_to_end(&mut bytes).map_err(|cause| unreadable(name, &cause))?;
    require(bytes.len() as u64 == size, name, "is damaged: it is not of its stated size")?;
    Manifest::parse(&bytes)
}

fn size_of(zip: &Zip, name: &str) -> Option<u64> {
    Some(zip.by_index_data(zip.index_for_name(name)?).ok()?.size())
}

fn check_size(name: &str, size: u64, most: u64) -> Result<(), PackError> {
    require(size <= most, name, &format!("is oversized: it has {size} bytes, and may have {most}"))
}

fn check_names(names: impl Iterator<Item = String>) -> Result<(), PackError> {
    let mut seen = BTreeSet::new();
    for name in names.filter(|name| !name.ends_with('/')) {
        require(names::is_safe(&name), &name, UNSAFE)?;
        require(seen.insert(names::folded(&name)), &name, "is there twice")?;
    }
    Ok(())
}

fn damaged(name: &str, cause: &dyn std::error::Error) -> PackError {
    PackError::entry(name, format!("is damaged: {cause}"))
}

fn unreadable(name: &str, cause: &io::Error) -> PackError {
    match cause.kind() {
        io::ErrorKind::UnexpectedEof => PackError::entry(name, "is truncated"),
        _ => damaged(name, cause),
    }
}

/// A zip file's list is at its end, so one that was cut short is read from the front instead.
fn unlisted(bytes: &[u8], cause: &dyn std::error::Error) -> PackError {
    match local_entries(bytes).last() {
        Some((name, end)) if end > bytes.len() => {
            PackError::entry(&name, "is truncated: the file ends inside it")
        }
        Some((name, _)) => PackError::not_a_pack(format!(
            "it is truncated or damaged after the entry `{}` ({cause})",
            name.escape_debug()
        )),
        None => PackError::not_a_pack("it is truncated before its first entry"),
    }
}

/// The name of each entry and where it ends, by the headers that stand before them.
fn local_entries(bytes: &[u8]) -> impl Iterator<Item = (String, usize)> {
    const HEADER: usize = 30;
    let mut start = 0;
    std::iter::from_fn(move || {
        let rest = bytes.get(start..).filter(|rest| rest.starts_with(SIGNATURE))?;
        let header = rest.get(..HEADER)?;
        let number = |at: usize, length: usize| {
            header[at..at + length].iter().rev().fold(0, |sum, &byte| sum << 8 | usize::from(byte))
        };
        let (packed, name, extra) = (number(18, 4), number(26, 2), number(28, 2));
        start = (start + HEADER + name + extra).saturating_add(packed);
        Some((String::from_utf8_lossy(rest.get(HEADER..HEADER + name)?).into_owned(), start))
    })
}
