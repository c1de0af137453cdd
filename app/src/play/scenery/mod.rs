//! What the game adds to the picture, through the same [`SceneHandle`] and passes as any game.
//!
//! Each frame is sketched afresh with no GPU, and [`Scenery`] then makes the handle match it.

mod arena;
mod curtains;
mod figure;
mod models;
mod sparks;

use std::error::Error;

use egui::{Color32, Rgba};
use glam::Vec3;
use landloom_engine::{
    Gpu, Lamp, LampId, ModelId, ObjectId, Placement, SceneHandle, Shaders, World,
};

pub use arena::{colour, fighter_figure, pickup_colour, sketch_course};
pub use curtains::Curtain;
use curtains::Curtains;
pub use figure::{Figure, LANDS, SWING_S, held_mallet};
pub use models::Piece;
pub use sparks::Sparks;

/// One frame's additions.
#[derive(Default)]
pub struct Sketch {
    pub pieces: Vec<(Piece, Placement)>,
    /// The most important first.
    pub curtains: Vec<Curtain>,
    /// The most important first.
    pub lamps: Vec<Lamp>,
}

impl Sketch {
    /// Adds a piece whose white parts take a linear colour.
    pub fn put(&mut self, piece: Piece, mut placement: Placement, tint: Vec3) {
        placement.tint = tint;
        self.pieces.push((piece, placement));
    }
}

/// The game's models and pass, on a device.
pub struct Scenery {
    pub handle: SceneHandle,
    pub curtains: Curtains,
    /// For each piece, its model and the copies that stand.
    copies: Vec<(ModelId, Vec<ObjectId>)>,
    lamps: Vec<LampId>,
}

impl Scenery {
    /// Makes every model and pipeline, so that no frame has to.
    pub fn new(gpu: &Gpu) -> Result<Self, Box<dyn Error>> {
        let mut handle = SceneHandle::new(gpu);
        let mut copies = Vec::new();
        for piece in Piece::ALL {
            copies.push((handle.add_model(&piece.model()?, &piece.materials())?, Vec::new()));
        }
        let curtains = Curtains::new(gpu, &Shaders::embedded())?;
        Ok(Self { handle, curtains, copies, lamps: Vec::new() })
    }

    /// Shows a sketch in place of the last. What the handle has no room for is left out.
    pub fn show(&mut self, sketch: &Sketch, world: &World) {
        let handle = &mut self.handle;
        for (piece, (model, copies)) in Piece::ALL.into_iter().zip(&mut self.copies) {
            let mut used = 0;
            for &(_, placement) in sketch.pieces.iter().filter(|(other, _)| *other == piece) {
                match copies.get(used) {
                    Some(&copy) => _ = handle.place(copy, placement),
                    None => copies.extend(handle.attach(*model, placement)),
                }
                used += 1;
            }
            copies.drain(used.min(copies.len())..).for_each(|copy| _ = handle.detach(copy));
        }
        self.lamps.drain(..).for_each(|lamp| _ = handle.remove_lamp(lamp));
        self.lamps.extend(sketch.lamps.iter().map_while(|&lamp| handle.add_lamp(lamp).ok()));
        self.curtains.hang(&sketch.curtains, world);
    }
}

/// One of the theme's colours as light.
pub fn linear(colour: Color32) -> Vec3 {
    Vec3::from_slice(&Rgba::from(colour).to_array())
}
