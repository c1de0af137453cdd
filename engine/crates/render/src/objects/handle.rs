//! The meshes and lamps that a game keeps in the scene.

use landloom_gpu::Gpu;
use landloom_mesh::Model;

use super::geometry::Geometry;
use super::lamps::MOST_LAMPS;
use super::material::{Coat, Coater, Texture};
use super::placement::Pose;
use super::pool::{Pool, Ticket, stamp};
use super::{Lamp, Material, Placement, SceneError};

const MOST_MODELS: usize = 1 << 16;
const MOST_OBJECTS: usize = 1 << 20;

/// Names a model of a [`SceneHandle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ModelId(Ticket);

/// Names an object of a [`SceneHandle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ObjectId(Ticket);

/// Names a lamp of a [`SceneHandle`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LampId(Ticket);

pub(super) struct Uploaded {
    pub geometry: Geometry,
    pub coats: Vec<Coat>,
    /// Changes with its shape or its holes.
    pub stamp: u64,
}

pub(super) struct Object {
    pub model: Ticket,
    pub placement: Placement,
    pub pose: Option<Pose>,
    pub stamp: u64,
}

/// A game's own meshes and lamps. Set it as [`Scene::handle`](crate::Scene::handle), in any number
/// of views on the same device.
///
/// An id is never used twice, so one whose thing was removed is harmless: calls with it do nothing,
/// and say so.
pub struct SceneHandle {
    gpu: Gpu,
    pub(super) models: Pool<Uploaded>,
    pub(super) objects: Pool<Object>,
    pub(super) lamps: Pool<Lamp>,
    /// Changes with any model or object.
    pub(super) stamp: u64,
    /// Tells this handle from every other.
    pub(super) identity: u64,
    /// Since it was made.
    pub(super) uploaded_bytes: usize,
}

impl SceneHandle {
    /// The lamps that a handle holds.
    pub const MOST_LAMPS: usize = MOST_LAMPS;

    /// An empty one.
    pub fn new(gpu: &Gpu) -> Self {
        Self {
            gpu: gpu.clone(),
            models: Pool::new(MOST_MODELS),
            objects: Pool::new(MOST_OBJECTS),
            lamps: Pool::new(MOST_LAMPS),
            stamp: stamp(),
            identity: stamp(),
            uploaded_bytes: 0,
        }
    }

    /// Uploads a model, with a material for each of its slots. Nothing shows until it is attached.
    pub fn add_model(
        &mut self,
        model: &Model,
        materials: &[Material],
    ) -> Result<ModelId, SceneError> {
        let mut geometry = Geometry::default();
        self.uploaded_bytes += geometry.set(&self.gpu, model, materials.len())?;
        let textures = self.textures();
        let mut coater =
            Coater { gpu: &self.gpu, textures, uploaded_bytes: &mut self.uploaded_bytes };
        let coats = materials.iter().map(|material| coater.coat(material)).collect();
        let added = self.models.insert(Uploaded { geometry, coats, stamp: stamp() });
        added.map(ModelId).ok_or(SceneError::Full { things: "models", most: MOST_MODELS })
    }

    /// Gives a model a new shape. Only the vertices and indices that differ are uploaded.
    pub fn edit_model(&mut self, id: ModelId, model: &Model) -> Result<(), SceneError> {
        let held = self.models.get_mut(id.0).ok_or(SceneError::NoSuchModel)?;
        self.uploaded_bytes += held.geometry.set(&self.gpu, model, held.coats.len())?;
        (held.stamp, self.stamp) = (stamp(), stamp());
        for object in self.objects.iter_mut().filter(|object| object.model == id.0) {
            object.pose = object.placement.posed(held.geometry.bounds);
        }
        Ok(())
    }

    /// Changes one of a model's materials.
    pub fn set_material(
        &mut self,
        id: ModelId,
        slot: u32,
        material: &Material,
    ) -> Result<(), SceneError> {
        let textures = self.textures();
        let held = self.models.get_mut(id.0).ok_or(SceneError::NoSuchModel)?;
        let missing = SceneError::NoMaterial { slot, given: held.coats.len() };
        let coat = held.coats.get_mut(slot as usize).ok_or(missing)?;
        let had_holes = coat.is_cut_out;
        Coater { gpu: &self.gpu, textures, uploaded_bytes: &mut self.uploaded_bytes }
            .recoat(coat, material);
        if had_holes || coat.is_cut_out {
            (held.stamp, self.stamp) = (stamp(), stamp());
        }
        Ok(())
    }

    /// Frees a model and detaches its objects. False if it was gone already.
    pub fn remove_model(&mut self, id: ModelId) -> bool {
        self.objects.remove_where(|object| object.model == id.0);
        self.stamp = stamp();
        self.models.remove(id.0).is_some()
    }

    /// Stands a copy of a model in the world. Copies of one model are drawn together.
    pub fn attach(&mut self, model: ModelId, placement: Placement) -> Result<ObjectId, SceneError> {
        let bounds = self.models.get(model.0).ok_or(SceneError::NoSuchModel)?.geometry.bounds;
        self.stamp = stamp();
        let pose = placement.posed(bounds);
        let added = self.objects.insert(Object { model: model.0, placement, pose, stamp: stamp() });
        added.map(ObjectId).ok_or(SceneError::Full { things: "objects", most: MOST_OBJECTS })
    }

    /// Moves an object. False if it is gone.
    pub fn place(&mut self, id: ObjectId, placement: Placement) -> bool {
        let Some(object) = self.objects.get_mut(id.0) else { return false };
        if object.placement != placement {
            let model = self.models.get(object.model);
            object.pose = model.and_then(|model| placement.posed(model.geometry.bounds));
            (object.placement, object.stamp, self.stamp) = (placement, stamp(), stamp());
        }
        true
    }

    /// Where an object stands, unless it is gone.
    pub fn placement(&self, id: ObjectId) -> Option<Placement> {
        self.objects.get(id.0).map(|object| object.placement)
    }

    /// Takes an object out of the world. False if it was gone already.
    pub fn detach(&mut self, id: ObjectId) -> bool {
        self.stamp = stamp();
        self.objects.remove(id.0).is_some()
    }

    /// Takes a lamp from the pool of [`SceneHandle::MOST_LAMPS`].
    pub fn add_lamp(&mut self, lamp: Lamp) -> Result<LampId, SceneError> {
        let added = self.lamps.insert(lamp);
        added.map(LampId).ok_or(SceneError::Full { things: "lamps", most: MOST_LAMPS })
    }

    /// Moves or changes a lamp. False if it is gone.
    pub fn set_lamp(&mut self, id: LampId, lamp: Lamp) -> bool {
        self.lamps.get_mut(id.0).map(|held| *held = lamp).is_some()
    }

    /// Gives a lamp back to the pool. False if it was gone already.
    pub fn remove_lamp(&mut self, id: LampId) -> bool {
        self.lamps.remove(id.0).is_some()
    }

    fn textures(&self) -> Vec<Texture> {
        let coats = self.models.iter().flat_map(|model| &model.coats);
        coats.flat_map(|coat| &coat.textures).flatten().cloned().collect()
    }
}

impl std::fmt::Debug for SceneHandle {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        (formatter.debug_struct("SceneHandle"))
            .field("models", &self.models.iter().count())
            .field("objects", &self.objects.iter().count())
            .field("lamps", &self.lamps.iter().count())
            .finish()
    }
}
