//! Structures: where they are drawn, their shadows, their levels and their lights.

use glam::{Vec3, Vec3Swizzles};
use landloom_world::{PlaceId, Places, Settlement, Structure, StructureKind, Works};

use super::*;
use crate::plumbing::texture;
use crate::{FrameStats, View};

fn structure(kind: StructureKind, [x, z]: [f64; 2], size_m: Vec3) -> Structure {
    let mut structure = Structure::default();
    structure.id = PlaceId(1).child("test", x.to_bits() ^ z.to_bits().rotate_left(20));
    (structure.kind, structure.size_m, structure.footing_m) = (kind, size_m, 0.5);
    structure.position_m = DVec3::new(x, 0.0, z);
    structure
}

fn with(bare: &World, structures: Vec<Structure>, settlements: Vec<Settlement>) -> World {
    let key = Key::builder("places").bytes(format!("{structures:?}").as_bytes()).finish();
    let mut works = Works::default();
    (works.structures, works.settlements) = (structures, settlements);
    let mut world = bare.clone();
    world.places = Some(Arc::new(Places::new(key, bare, works)));
    world
}

/// Seven by seven houses, 18 m apart.
fn town_on(bare: &World) -> World {
    let place = |index: i32| [index % 7, index / 7].map(|step| f64::from(step - 3) * 18.0);
    let house = |index| structure(StructureKind::House, place(index), Vec3::new(9.0, 5.6, 7.0));
    let mut settlement = Settlement::default();
    settlement.radius_m = 80.0;
    with(bare, (0..49).map(house).collect(), vec![settlement])
}

fn plain() -> World {
    world(None, |_, _| 0.0)
}

fn brightness(picture: &Picture, pixel: DVec2) -> i32 {
    colour_at(picture, pixel).iter().sum()
}

#[test]
fn a_wall_is_drawn_where_it_stands_and_shades_the_ground_behind_it() {
    let (mut studio, bare) = (Studio::painted("vec3f(0.0, 0.3, 0.0)"), plain());
    let mut wall = structure(StructureKind::Wall, [700.0, -600.0], Vec3::new(24.0, 9.0, 2.4));
    wall.yaw_degrees = 30.0;
    let broken = structure(StructureKind::House, [f64::NAN, 0.0], Vec3::splat(5.0));
    let world = with(&bare, vec![wall.clone(), broken], Vec::new());
    let camera = Camera::new(wall.position_m + DVec3::Y * 60.0, 0.0, -90.0);
    let picture = studio.shoot(&world, camera);
    let at = |point: DVec3| colour_at(&picture, camera.project(point, SIZE_PX).unwrap());
    let is_ground = |[red, green, _]: [i32; 3]| green > red + 25;
    for x in [-10.0, 0.0, 10.0] {
        assert!(!is_ground(at(wall.world_from_own(Vec3::new(x, 9.0, 0.0)))), "{x}");
        assert!(is_ground(at(wall.world_from_own(Vec3::new(x, 0.0, 5.0)))), "{x}");
    }
    assert!(is_ground(at(wall.world_from_own(Vec3::new(15.0, 9.0, 0.0)))));

    let sun = Scene::new(&world, &studio.recipe, camera).moment.current.sky.key_direction;
    let thrown = (sun * 7.5 / sun.y).with_y(0.0).as_dvec3();
    let [shaded, lit] = [-thrown, thrown].map(|way| at(wall.position_m + way)[1]);
    assert!(shaded + 25 < lit, "{shaded} {lit}");
}

#[test]
fn levels_share_a_house_without_gaps_and_far_towns_are_cheap() {
    let (mut studio, bare) = (Studio::painted("vec3f(0.0, 0.3, 0.0)"), plain());
    let world = town_on(&bare);
    // The first two levels meet just within 30 m, and the next two within 100 m.
    let mut camera = Camera::new(DVec3::new(1.0, 1.0, 1.0), 0.0, -90.0);
    let house = &world.places.as_ref().unwrap().works().structures[24];
    let bounds = landloom_buildings::fittings(house).bounds;
    let radius_m = f64::from(bounds.max_m.max(-bounds.min_m).length());
    for height_m in [30.0, 100.0].map(|end_m| radius_m + 0.94 * end_m) {
        camera.position.y = height_m;
        let picture = studio.shoot(&world, camera);
        for step in 0..16 {
            let pixel = camera.project(DVec3::Y * 6.0, SIZE_PX).unwrap();
            let [red, green, _] =
                colour_at(&picture, pixel + DVec2::new((step % 4).into(), (step / 4).into()) - 1.5);
            assert!(green < red + 25, "the ground shows through a roof from {height_m} m");
        }
    }
    camera.position.y = 900.0;
    let [with_town, without] = [&world, &bare].map(|world| studio.shoot(world, camera).stats);
    assert!((49 * 8..49 * 120).contains(&(with_town.triangles - without.triangles)));
}

#[test]
fn some_windows_glow_at_night_and_lanterns_light_the_ground() {
    let (mut studio, bare) = (Studio::painted("vec3f(0.2)"), plain());
    studio.recipe.sky.hour = 22.5;
    let (town, camera) = (town_on(&bare), Camera::new(DVec3::new(0.0, 3.0, 85.0), 0.0, 0.0));
    let warm = |picture: Picture| {
        pixels().map(|it| colour_at(&picture, it)).filter(|[red, _, blue]| *red > blue + 70).count()
    };
    let evening = warm(studio.shoot(&town, camera));
    studio.recipe.sky.hour = 2.5;
    let small_hours = warm(studio.shoot(&town, camera));
    assert!(0 < small_hours && small_hours < evening, "{small_hours} {evening}");

    let lamp = structure(StructureKind::Lamp, [0.0; 2], Vec3::new(0.3, 3.0, 0.3));
    let world = with(&bare, vec![lamp], Vec::new());
    // Within the reach of the scene's lamps, and beyond it.
    for height_m in [40.0, 90.0] {
        let camera = Camera::new(DVec3::Y * height_m, 0.0, -90.0);
        let picture = studio.shoot(&world, camera);
        let [near, far] = [2.5, 17.0]
            .map(|x| brightness(&picture, camera.project(DVec3::X * x, SIZE_PX).unwrap()));
        assert!(near > far + 60, "{near} {far} from {height_m} m");
    }
}

#[test]
fn a_live_view_settles_on_the_picture_and_then_uploads_nothing() {
    let (mut studio, world) = (Studio::new(), town_on(&plain()));
    let camera = View::Town.camera(&world, 4.0 / 3.0).unwrap();
    let picture = studio.shoot(&world, camera);
    let (mut renderer, mut scene) =
        (studio.renderer.another_view(), Scene::new(&world, &studio.recipe, camera));
    let target = texture::drawable(&GPU, "target", SIZE, Renderer::FORMAT, false);
    let mut draw = |scene: &Scene| -> FrameStats {
        let stats = renderer.draw(scene, &target, SIZE);
        GPU.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        stats
    };
    assert!(!draw(&scene).is_settled());
    assert!((0..2000).any(|_| draw(&scene).is_settled()));
    let still = draw(&scene);
    assert_eq!((still.uploaded_bytes, still.bind_groups_created), (0, 0));
    assert_eq!(still.pipelines_created_after_warmup, 0);
    // A picture also draws the cascades, which a still frame keeps.
    assert!(still.triangles <= picture.stats.triangles);
    scene.streams = false;
    assert!(draw(&scene).triangles + 49 * 100 < still.triangles, "a preview shows no stale town");
    assert_eq!(GPU.take_errors(), [""; 0]);
}

#[test]
fn the_town_view_sees_houses_and_the_ground_view_keeps_out_of_them() {
    let bare = plain();
    let lacking = View::Town.camera(&bare, 1.0).unwrap_err().to_string();
    assert_eq!(lacking, "this world has no town view: it has no settlement");
    let world = town_on(&bare);
    let camera = View::Town.camera(&world, 4.0 / 3.0).unwrap();
    let houses = &world.places.as_ref().unwrap().works().structures;
    let seen = houses.iter().filter_map(|it| camera.project(it.position_m, SIZE_PX));
    assert!(seen.filter(|at| *at == at.clamp(DVec2::ZERO, SIZE_PX)).count() > 10);

    let open = View::Ground.camera(&bare, 4.0 / 3.0).unwrap();
    let place = open.position.xz() + 6.0 * open.forward().xz();
    let barn = structure(StructureKind::Barn, place.into(), Vec3::new(14.0, 5.0, 14.0));
    let moved = View::Ground.camera(&with(&bare, vec![barn], Vec::new()), 4.0 / 3.0).unwrap();
    let way = place - moved.position.xz();
    assert!(way.length() > 25.0 || (way.length() > 11.0 && way.dot(moved.forward().xz()) < 0.0));
}
