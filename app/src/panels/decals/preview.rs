//! Lit pictures of the kinds, which are painted again only when they change.

use std::borrow::Cow;
use std::collections::BTreeMap;

use egui::{ColorImage, Context, Image, Sense, TextureHandle, TextureOptions, Ui, vec2};
use glam::{Vec2, Vec3};
use landloom_engine::decals::art::{Backdrop, DecalImage};
use landloom_engine::decals::{DecalBlend, DecalKind};
use landloom_engine::recipe::row_label;
use landloom_engine::{Disk, Files, ImageError, Renderer};
use lucide_icons::Icon;

use crate::widgets::{self, CARD_ASPECT, Thumbnail, theme};

/// Each ground's name, its colour, and the light on it.
const GROUNDS: [(&str, [f32; 3], [f32; 3]); 4] = [
    ("Sand", [0.42, 0.32, 0.19], [1.0; 3]),
    ("Meadow", [0.11, 0.19, 0.035], [1.0; 3]),
    ("Snow", [0.8, 0.83, 0.88], [1.0; 3]),
    ("Night", [0.16, 0.18, 0.12], [0.07, 0.1, 0.2]),
];
const NIGHT: usize = 3;
/// From the upper left, where eyes expect it.
const SUN: Vec2 = Vec2::new(-0.58, 0.55);

struct Entry {
    kind: DecalKind,
    revisions: [u64; 2],
    image: Cow<'static, DecalImage>,
    faults: Vec<ImageError>,
    /// The card's and the page's, with what each was painted for.
    pictures: [Option<(Backdrop, [usize; 2], TextureHandle)>; 2],
}

#[derive(Default)]
pub struct Previews {
    entries: BTreeMap<String, Entry>,
    /// The user's choice among [`GROUNDS`].
    ground: Option<usize>,
}

impl Previews {
    pub fn keep(&mut self, wanted: impl Fn(&str) -> bool) {
        self.entries.retain(|name, _| wanted(name));
    }

    pub fn small(
        &mut self,
        ctx: &Context,
        name: &str,
        kind: &DecalKind,
        files: &dyn Files,
    ) -> Thumbnail {
        let entry = self.entry(name, kind, files);
        match entry.faults.first() {
            Some(fault) => Thumbnail::Failed(worded(fault)),
            None => Thumbnail::Ready(entry.picture(
                ctx,
                0,
                [192, 120],
                backdrop(usual_ground(kind), SUN),
            )),
        }
    }

    /// The sun follows the cursor over it.
    pub fn large(&mut self, ui: &mut Ui, name: &str, kind: &DecalKind, files: &dyn Files) {
        let width = ui.available_width();
        let size = vec2(width, (width / CARD_ASPECT).min(200.0).round());
        let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
        let aimed = response.hover_pos().map(|at| (at - rect.center()) / (0.5 * size.y));
        let sun = aimed.map_or(SUN, |at| Vec2::new(at.x, -at.y).clamp_length_max(0.93));
        response.accessible_name(format!("Preview of {}", row_label(name)));

        let ground = self.ground.unwrap_or(usual_ground(kind));
        let size_px =
            [size.x, size.y].map(|side| (side * ui.pixels_per_point().min(2.0)).max(1.0) as usize);
        let entry = self.entry(name, kind, files);
        let picture = entry.picture(ui.ctx(), 1, size_px, backdrop(ground, sun));
        Image::new(&picture).corner_radius(theme::RADIUS).paint_at(ui, rect);
        // A file's own row says that it is missing.
        for fault in entry
            .faults
            .iter()
            .filter(|it| files.revision(&it.file.to_string_lossy()) != Disk::MISSING)
        {
            widgets::callout(ui, Icon::TriangleAlert, theme::ERROR, &worded(fault));
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (index, (label, ..)) in GROUNDS.iter().enumerate() {
                let chip = ui.add(egui::Button::new(*label).selected(index == ground));
                if chip.accessible_name(format!("Preview on {label}")).clicked() {
                    self.ground = Some(index);
                }
            }
        });
    }

    fn entry(&mut self, name: &str, kind: &DecalKind, files: &dyn Files) -> &mut Entry {
        let names = [&kind.texture, &kind.normal_map];
        let revisions = names.map(|file| if file.is_empty() { 0 } else { files.revision(file) });
        let is_same_image = |old: &Entry| {
            let DecalKind { art, texture, normal_map, normal_green_down, .. } = &old.kind;
            (*art, [texture, normal_map], *normal_green_down, old.revisions)
                == (kind.art, names, kind.normal_green_down, revisions)
        };
        let entry = self.entries.remove(name).filter(is_same_image).unwrap_or_else(|| {
            let (image, faults) = Renderer::decal_image(name, kind, files);
            Entry { kind: kind.clone(), revisions, image, faults, pictures: [None, None] }
        });
        let entry = self.entries.entry(name.to_owned()).or_insert(entry);
        if entry.kind != *kind {
            (entry.kind, entry.pictures) = (kind.clone(), [None, None]);
        }
        entry
    }
}

impl Entry {
    fn picture(
        &mut self,
        ctx: &Context,
        place: usize,
        size: [usize; 2],
        backdrop: Backdrop,
    ) -> TextureHandle {
        let slot = &mut self.pictures[place];
        slot.take_if(|old| (old.0, old.1) != (backdrop, size));
        let paint = || {
            let pixels = self.image.preview(&self.kind, size, &backdrop);
            let image = ColorImage::from_rgba_premultiplied(size, pixels.cells().as_flattened());
            (backdrop, size, ctx.load_texture("decal", image, TextureOptions::LINEAR))
        };
        slot.get_or_insert_with(paint).2.clone()
    }
}

fn usual_ground(kind: &DecalKind) -> usize {
    if kind.blend == DecalBlend::Additive { NIGHT } else { 0 }
}

fn backdrop(ground: usize, sun: Vec2) -> Backdrop {
    let (_, ground, daylight) = GROUNDS[ground];
    let sun = sun.extend((1.0 - sun.length_squared()).sqrt());
    Backdrop { ground: Vec3::from(ground), sun, daylight: Vec3::from(daylight) }
}

fn worded(fault: &ImageError) -> String {
    format!("Cannot use {}: {}.", fault.file.display(), fault.cause)
}
