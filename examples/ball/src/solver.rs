//! A rapier world that holds one ball, and the proxies round it.

use std::collections::BTreeMap;
use std::error::Error;

use landloom_engine::glam::{DVec3, Vec3};
use landloom_engine::physics::{Area, Colliders, Proxy, ProxyId, ProxyShape};
use rapier3d::parry::utils::Array2;
use rapier3d::prelude::*;

pub const RADIUS_M: f64 = 0.4;
/// Proxies come in at the first distance and leave at the second, so none comes and goes by turns.
const REACHES_M: [f64; 2] = [6.0, 12.0];
/// Rapier counts in `f32`, so the origin follows the ball when it is this far away.
const FARTHEST_M: f32 = 64.0;

pub struct Solver {
    pub rapier: PhysicsWorld,
    pub held: BTreeMap<ProxyId, ColliderHandle>,
    ball: RigidBodyHandle,
    origin: DVec3,
    origin_revision: u64,
}

impl Solver {
    pub fn new(colliders: &Colliders, start: DVec3) -> Self {
        let (mut rapier, origin) = (PhysicsWorld::new(), colliders.origin());
        let body = RigidBodyBuilder::dynamic()
            .translation(vector((start - origin).as_vec3()))
            .angular_damping(1.5)
            .ccd_enabled(true);
        let (ball, _) = rapier.insert(body, ColliderBuilder::ball(RADIUS_M as f32).friction(0.8));
        let origin_revision = colliders.revisions().origin;
        Self { rapier, held: BTreeMap::new(), ball, origin, origin_revision }
    }

    pub fn position(&self) -> DVec3 {
        self.origin + Vec3::from(self.rapier.bodies[self.ball].translation().to_array()).as_dvec3()
    }

    pub fn speed_m_per_s(&self) -> f64 {
        self.rapier.bodies[self.ball].linvel().length().into()
    }

    /// Moves on by a sixtieth of a second.
    pub fn step(&mut self, colliders: &mut Colliders) -> Result<(), Box<dyn Error>> {
        if self.rapier.bodies[self.ball].translation().length() > FARTHEST_M {
            colliders.set_origin(self.position().round())?;
        }
        self.stream(colliders)?;
        self.rapier.step();
        Ok(())
    }

    /// An id names one shape for good, so ids alone tell what to add and what to drop.
    fn stream(&mut self, colliders: &Colliders) -> Result<(), Box<dyn Error>> {
        let ball = self.position();
        let [near, far] = REACHES_M.map(|reach_m| Area::around(ball.x, ball.z, reach_m));
        let proxies = colliders.proxies_in(far)?;
        let is_gone = |id: &ProxyId| proxies.binary_search_by_key(id, |proxy| proxy.id).is_err();
        for (_, handle) in self.held.extract_if(.., |id, _| is_gone(id)) {
            self.rapier.remove_collider(handle);
        }

        let has_moved = colliders.revisions().origin != self.origin_revision;
        if has_moved {
            (self.origin, self.origin_revision) =
                (colliders.origin(), colliders.revisions().origin);
            let from_origin = vector((ball - self.origin).as_vec3());
            self.rapier.bodies[self.ball].set_translation(from_origin, true);
        }
        for proxy in &proxies {
            match self.held.get(&proxy.id) {
                Some(&handle) if has_moved => {
                    self.rapier.colliders[handle].set_position(pose(proxy))
                }
                None if proxy.area.overlaps(&near) => {
                    let collider =
                        collider(proxy).ok_or_else(|| format!("rapier refused {proxy:?}"))?;
                    self.held.insert(proxy.id, self.rapier.insert_collider(collider, None));
                }
                _ => {}
            }
        }
        Ok(())
    }
}

fn vector(from: Vec3) -> Vector {
    Vector::from_array(from.to_array())
}

fn pose(proxy: &Proxy) -> Pose {
    let rotation = Rotation::from_array(proxy.rotation.as_quat().to_array());
    Pose::from_parts(vector(proxy.position_from_origin), rotation)
}

fn collider(proxy: &Proxy) -> Option<ColliderBuilder> {
    let builder = match &proxy.shape {
        ProxyShape::Heightfield(field) => {
            let grid = &field.heights_m;
            let heights = Array2::from_fn(grid.height(), grid.width(), |z, x| grid[(x, z)]);
            let size = Vector::new(field.size_m.x as f32, 1.0, field.size_m.y as f32);
            let smooth = HeightFieldFlags::FIX_INTERNAL_EDGES;
            let mut ground = HeightField::with_flags(heights, size, smooth);
            for &[row, column] in &field.holes {
                let open = HeightFieldCellStatus::CELL_REMOVED;
                ground.set_cell_status(row as usize, column as usize, open);
            }
            ColliderBuilder::new(SharedShape::new(ground))
        }
        ProxyShape::Mesh(mesh) => {
            let corners = mesh.corners_m.iter().copied().map(vector).collect();
            ColliderBuilder::trimesh(corners, mesh.triangles.clone()).ok()?
        }
        ProxyShape::Hulls(hulls) => {
            let pieces = hulls.meshes().map(|mesh| {
                let corners = mesh.corners_m.into_iter().map(vector).collect();
                Some((Pose::IDENTITY, SharedShape::convex_mesh(corners, &mesh.triangles)?))
            });
            ColliderBuilder::compound(pieces.collect::<Option<_>>()?)
        }
        _ => return None,
    };
    let material = proxy.material;
    Some(
        builder.position(pose(proxy)).friction(material.friction).restitution(material.restitution),
    )
}
