//! Still water. Running water is in `rivers.rs`.

mod parameters;

use glam::Vec3;
use landloom_mesh::{Cuboid, Mesh, Model};
use landloom_world::Drainage;

use super::*;
use crate::{Lamp, Material, Placement, Pond, SceneHandle};

/// Four lakes at level 0, round (±500, ±500). Their beds fall from the shore to a flat floor.
fn lakes(depth_m: f64) -> World {
    let away_m = |x: f64, z: f64| (x.abs() - 500.0).hypot(z.abs() - 500.0);
    let mut world = world(None, |x, z| ((away_m(x, z) - 300.0) / 10.0).max(-depth_m));
    let ground = Arc::clone(&world.ground);
    let level_m = |column, row| if ground.height_m[(column, row)] < 0.0 { 0.0 } else { f32::NAN };
    let (outlets, flow) = (Grid::from_fn(201, 201, |_, _| 8), Grid::from_fn(201, 201, |_, _| 1));
    let water_m = Grid::from_fn(201, 201, level_m);
    let drainage = Drainage::new(ground.key, ground.height_m.clone(), outlets, flow, water_m, 4);
    world.drainage = Some(Arc::new(drainage));
    world
}

/// A beach that runs north and south, with the sea to its east.
fn beach() -> World {
    world(Some(0.0), |x, _| (-x / 12.0).max(-40.0))
}

fn over_lake(height_m: f64, pitch_degrees: f64) -> Camera {
    Camera::new(DVec3::new(500.0, height_m, 500.0), 0.0, pitch_degrees)
}

/// A post 0.4 m square, glowing red, that stands from well under `centre` to well over it.
fn post(centre: DVec3) -> SceneHandle {
    let mesh = Mesh::build(|writer| {
        writer.add(Cuboid::new(0.4, 8.0, 0.4));
    });
    let mut material = Material::new(Vec3::ZERO);
    material.glow = Vec3::X;
    let mut handle = SceneHandle::new(&GPU);
    let model = handle.add_model(&Model::from(mesh.unwrap()), &[material]).unwrap();
    handle.attach(model, Placement::at(centre)).unwrap();
    handle
}

impl Studio {
    /// At medium quality, with nothing that spreads a pixel's light over others.
    pub(super) fn for_water(bed: &str) -> Self {
        let mut studio = Self::painted(bed);
        studio.adjust("render.quality=medium picture.bloom=0 picture.smooth_edges=false");
        studio
    }

    pub(super) fn adjust(&mut self, settings: &str) {
        for (path, text) in settings.split_whitespace().filter_map(|pair| pair.split_once('=')) {
            let is_waters = self.recipe.get(path).is_none();
            let path = if is_waters { format!("water_look.{path}") } else { path.to_owned() };
            self.recipe.set_text(&path, text).unwrap();
        }
    }

    pub(super) fn shoot_water(&mut self, take: Take) -> Picture {
        let mut scene = Scene::new(take.world, &self.recipe, take.camera);
        (scene.ponds, scene.handle) = (take.ponds, take.handle);
        (scene.moment.current.clock_s, scene.moment.previous.clock_s) =
            (take.clock_s, take.clock_s);
        let picture = self.renderer.picture(&scene, SIZE).unwrap();
        assert_eq!(GPU.take_errors(), [""; 0]);
        picture
    }
}

#[derive(Clone, Copy)]
pub(super) struct Take<'a> {
    pub world: &'a World,
    pub camera: Camera,
    pub clock_s: f64,
    pub ponds: &'a [Pond],
    pub handle: Option<&'a SceneHandle>,
}

pub(super) fn take(world: &World, camera: Camera) -> Take<'_> {
    Take { world, camera, clock_s: 0.3, ponds: &[], handle: None }
}

fn mean_colour(picture: &Picture) -> Vec3 {
    let colours = pixels().map(|pixel| Vec3::from(colour_at(picture, pixel).map(|c| c as f32)));
    colours.sum::<Vec3>() / (SIZE[0] * SIZE[1]) as f32
}

fn is_red([red, green, _]: [i32; 3]) -> bool {
    red > green + 40
}

const GREY: &str = "vec3f(0.25)";

#[test]
fn the_scene_is_copied_once_for_any_number_of_lakes_and_never_without_need() {
    let (lakes, dry) = (lakes(5.0), world(None, |_, _| 0.0));
    let ponds = [0.0, 60.0].map(|x| Pond::new(DVec3::new(x, 45.0, 0.0)));
    let mut studio = Studio::for_water(GREY);
    let mut stats = |settings, take| {
        studio.adjust(settings);
        studio.shoot_water(take).stats
    };
    let all = Take { ponds: &ponds, ..take(&lakes, from_above()) };
    assert_eq!(stats("", all).scene_copies, 1);
    assert_eq!(stats("", take(&lakes, over_lake(50.0, 60.0))).scene_copies, 0);
    assert_eq!(stats("", take(&dry, from_above())).scene_copies, 0);
    assert_eq!(stats("refraction=false", all).scene_copies, 0);
    assert_eq!(stats("refraction=true render.quality=low", all).scene_copies, 0);

    let [wet, dry] = [&lakes, &dry].map(|world| {
        stats("", take(world, from_above()));
        stats("", take(world, from_above())).draw_calls
    });
    assert_eq!(wet, dry + 1);
}

#[test]
fn a_post_before_the_water_is_not_smeared_into_it() {
    // It hangs clear of the water, so none of it should show through the surface.
    let (world, post) = (lakes(1.5), post(DVec3::new(500.0, 4.3, 497.0)));
    let take = Take { handle: Some(&post), ..take(&world, over_lake(2.0, -20.0)) };
    let mut studio = Studio::for_water("vec3f(0.0, 0.3, 0.0)");
    studio.adjust("absorption=0 reflection.land=0 waves.lake_share=1 waves.ripples=3");
    let [straight, guarded, unguarded] = ["depths.bend=0", "depths.bend=0.4", "depths.guard_m=100"]
        .map(|settings| {
            studio.adjust(settings);
            studio.shoot_water(take)
        });
    let is_post =
        |pixel: DVec2| is_red(colour_at(&straight, pixel.clamp(DVec2::ZERO, SIZE_PX - 1.0)));
    let is_clear = |&pixel: &DVec2| {
        (0..9).all(|i| !is_post(pixel + 2.0 * DVec2::new((i % 3 - 1).into(), (i / 3 - 1).into())))
    };
    let smeared =
        |picture| pixels().filter(is_clear).filter(|&p| is_red(colour_at(picture, p))).count();
    assert!(pixels().filter(|&pixel| is_post(pixel)).count() > 500);
    assert_eq!(smeared(&guarded), 0);
    assert!(smeared(&unguarded) > 50, "{}", smeared(&unguarded));
}

#[test]
fn a_bed_under_water_looks_like_a_dry_one_darkened_by_the_formula() {
    const PLAIN: &str = "lake_murk=0,0,0 swell_m=0 waves.ripples=0 depths.caustics=0 \
        reflection.fresnel=0 reflection.glints=0 look.texture=0 look.variation=0";
    let middle = SIZE_PX / 2.0;
    let mut studio = Studio::for_water(GREY);
    studio.adjust(PLAIN);
    let cases = [(0.6, -90.0_f64), (2.5, -90.0), (1.0, -30.0)];
    let found = cases.map(|(depth_m, pitch)| {
        colour_at(&studio.shoot(&lakes(depth_m), over_lake(3.0, pitch)), middle)
    });
    for ((depth_m, pitch), found) in cases.into_iter().zip(found) {
        let thickness_m = depth_m / -pitch.to_radians().sin();
        let [r, g, b] = [0.55, 0.24, 0.17].map(|share| (-1.3 * thickness_m * share).exp());
        let hook = format!(
            "fn ground_colour(c: vec3f, g: Ground) -> vec3f {{ return {GREY} * vec3f({r}, {g}, {b}); }}"
        );
        studio.save("hooks/ground.wgsl", &hook).unwrap();
        let mut drained = lakes(depth_m);
        drained.drainage = None;
        let wanted = colour_at(&studio.shoot(&drained, over_lake(3.0, pitch)), middle);
        let miss = (0..3).map(|channel| (found[channel] - wanted[channel]).abs()).max();
        assert!(miss <= Some(3), "{found:?} against {wanted:?}, {depth_m} m deep");
    }
}

#[test]
fn water_and_its_foam_are_dimmed_at_night_and_not_by_day() {
    let (world, camera) = (beach(), Camera::new(DVec3::new(9.0, 14.0, 0.0), 90.0, -88.0));
    let mut studio = Studio::for_water("vec3f(0.0)");
    for quality in ["render.quality=low", "render.quality=medium"] {
        let mut brightness = |hour: &str, darkest: &str| {
            studio.adjust(&format!("{quality} sky.hour={hour} reflection.darkest={darkest}"));
            mean_colour(&studio.shoot(&world, camera)).element_sum()
        };
        let [night, undimmed] = ["0.22", "1"].map(|darkest| brightness("0", darkest));
        let day = brightness("12", "0.22");
        assert_eq!(day, brightness("12", "1"));
        // Half the picture's value is about a fifth of the light.
        assert!(night < 0.8 * undimmed && night < 0.5 * day, "{night} {undimmed} {day}");
    }
}

#[test]
fn each_pond_ends_at_its_own_radius_with_a_rim_of_foam() {
    let world = world(None, |_, _| 0.0);
    let camera = Camera::new(DVec3::Y * 100.0, 0.0, -90.0);
    let [west, east] = [-22.0, 25.0].map(|x| DVec3::new(x, 3.0, 0.0));
    let broken = [Pond::new(DVec3::NAN), Pond::new(DVec3::Y).with_radius(-4.0)];
    let ponds = [Pond::new(west), broken[0], broken[1], Pond::new(east).with_radius(9.0)];
    let mut studio = Studio::for_water("vec3f(0.4, 0.0, 0.0)");
    let picture = studio.shoot_water(Take { ponds: &ponds, ..take(&world, camera) });
    for (centre, radius_m) in [(west, 21.0), (east, 9.0)] {
        for way in (0..12).map(|turn| DVec2::from_angle(f64::from(turn) * 0.52)) {
            let is_dry = |away_m: f64| {
                let place = centre + away_m * DVec3::new(way.x, 0.0, way.y);
                let [red, _, blue] = colour_at(&picture, camera.project(place, SIZE_PX).unwrap());
                red > 2 * blue
            };
            assert!(is_dry(radius_m + 0.7) && !is_dry(radius_m - 1.8), "{radius_m} {way}");
        }
    }

    let rim = Camera::new(east + DVec3::new(8.0, 4.0, 0.0), 0.0, -90.0);
    let [foamy, plain] = ["foam.depth_m=0.18", "foam.depth_m=0"].map(|settings| {
        studio.adjust(settings);
        let picture = studio.shoot_water(Take { ponds: &ponds, ..take(&world, rim) });
        pixels().filter(|&pixel| colour_at(&picture, pixel).iter().all(|&c| c > 150)).count()
    });
    assert!(foamy > 100 && plain == 0, "{foamy} {plain}");
}

#[test]
fn the_swell_climbs_a_post_further_in_a_gale_and_not_at_all_under_ice() {
    let (world, post) = (beach(), post(DVec3::new(600.0, 0.0, -12.0)));
    let camera = Camera::new(DVec3::new(600.0, 4.0, 0.0), 0.0, -15.0);
    let mut studio = Studio::for_water(GREY);
    let mut range_px = |settings| {
        studio.adjust(settings);
        let shown = (0..12).map(|step| {
            let clock_s = f64::from(step) * 0.9;
            let take = Take { handle: Some(&post), clock_s, ..take(&world, camera) };
            let picture = studio.shoot_water(take);
            pixels().filter(|&p| p.x == 80.5 && is_red(colour_at(&picture, p))).count()
        });
        let shown: Vec<_> = shown.collect();
        shown.iter().max().unwrap() - shown.iter().min().unwrap()
    };
    let fair = range_px("absorption=50 reflection.land=0");
    let gale = range_px("wind.base_speed_m_per_s=18");
    assert!((1..8).contains(&fair) && gale > 15, "{fair} {gale}");
    assert_eq!(range_px("ice=1"), 0);
}

#[test]
fn fresh_snow_whitens_ice_but_not_open_water() {
    let (world, mut studio) = (lakes(20.0), Studio::for_water(GREY));
    let mut red = |settings| {
        studio.adjust(settings);
        mean_colour(&studio.shoot(&world, over_lake(30.0, -90.0))).x
    };
    let [open, snowed_on] = ["weather.snow_cover=0", "weather.snow_cover=1"].map(&mut red);
    let [white, bare] = ["ice=1", "weather.snow_cover=0"].map(&mut red);
    assert!(snowed_on <= open, "{snowed_on} {open}");
    assert!(open + 50.0 < bare && bare + 8.0 < white, "{open} {bare} {white}");
}

#[test]
fn under_water_distance_fades_into_fog_and_the_sky_shows_only_overhead() {
    let (world, mut studio) = (lakes(3.0), Studio::for_water("vec3f(0.5, 0.0, 0.0)"));
    for quality in ["render.quality=low", "render.quality=medium"] {
        studio.adjust(quality);
        let [below, ahead, slanting, overhead] = [-90.0, -1.0, 20.0, 90.0]
            .map(|pitch| colour_at(&studio.shoot(&world, over_lake(-2.0, pitch)), SIZE_PX / 2.0));
        assert!(is_red(below) && ahead[2] > ahead[0] + 15, "{below:?} {ahead:?}");
        assert!(overhead[2] > slanting[2] + 20, "{overhead:?} {slanting:?}");
    }
}

#[test]
fn a_lamp_lights_deep_water_and_glints_where_its_image_lies() {
    let (world, mut studio) = (lakes(25.0), Studio::new());
    studio.adjust("sky.hour=0 swell_m=0 waves.ripples=0 picture.bloom=0");
    let (camera, lamp) = (over_lake(4.0, -35.0), DVec3::new(501.0, 2.0, 491.0));
    let mut handle = SceneHandle::new(&GPU);
    handle.add_lamp(Lamp::point(lamp, Vec3::splat(30.0), 12.0)).unwrap();
    let [dark, lit] = [None, Some(&handle)]
        .map(|handle| studio.shoot_water(Take { handle, ..take(&world, camera) }));
    let gain = |point: DVec3, channel: usize| {
        let pixel = camera.project(point, SIZE_PX).unwrap();
        colour_at(&lit, pixel)[channel] - colour_at(&dark, pixel)[channel]
    };
    // The line to the lamp's image, 2 m down, crosses the surface two thirds of the way there.
    let glint = camera.position.lerp(lamp.with_y(-2.0), 2.0 / 3.0);
    assert!(gain(lamp.with_y(0.0), 2) > 20);
    assert!(gain(glint, 0) > gain(glint - 2.5 * DVec3::X, 0) + 40);
}

#[test]
fn a_still_lake_mirrors_the_land_at_high_quality_alone() {
    let (world, mut studio) = (lakes(5.0), Studio::new());
    let mirrors = ["medium", "high"].map(|quality| {
        let [with, without] = ["1", "0"].map(|land| {
            studio.adjust(&format!("render.quality={quality} reflection.land={land}"));
            studio.shoot(&world, over_lake(3.0, -5.0)).rgba
        });
        with != without
    });
    assert_eq!(mirrors, [false, true]);
}
