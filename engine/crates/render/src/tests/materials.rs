//! Grounds, their blending, the palette and the user's images.

use std::path::Path;

use landloom_world::Cover;

use super::*;

const RED: [u8; 3] = [200, 0, 0];
const BLUE: [u8; 3] = [0, 0, 200];

/// `world` with two grounds on it. `second` gives the second one's share from x.
fn covered(mut world: World, grounds: [&str; 2], second: impl Fn(f64) -> f64) -> World {
    let layout = world.ground.layout;
    let mut cover = Cover::blank(world.ground.key, layout);
    cover.grounds = grounds.map(String::from).into();
    cover.tint.cells_mut().fill([0x5f, 0x7a, 0x34]);
    cover.shares = Grid::from_fn(layout.width, layout.height, |column, _| {
        let share = (255.0 * second(layout.world_from_grid([column as f64, 0.0])[0])) as u8;
        [[0, 255 - share], [1, share], [0, 0], [0, 0]]
    });
    world.cover = Some(Arc::new(cover));
    world
}

fn plain_of(ground: &str) -> World {
    covered(world(None, |_, _| 0.0), [ground, "rock"], |_| 0.0)
}

fn looking_down(x: f64, y: f64, z: f64) -> Camera {
    Camera::new(DVec3::new(x, y, z), 0.0, -90.0)
}

impl Studio {
    fn set(&mut self, assignments: &[&str]) {
        for assignment in assignments {
            let (path, value) = assignment.split_once('=').unwrap();
            self.recipe.set_text(&format!("look.{path}"), value).unwrap();
        }
    }

    /// Makes dirt flat red and sand flat blue.
    fn flatten(&mut self) {
        self.set(&["grounds.dirt.pattern=flat", "grounds.dirt.color=0.3,0,0"]);
        self.set(&["grounds.sand.pattern=flat", "grounds.sand.color=0,0,0.3"]);
    }

    fn write_image(&self, name: &str, side: u32, pixel: impl Fn(u32, u32) -> [u8; 3]) {
        let file = std::fs::File::create(self.folder.path().join(name)).unwrap();
        let mut encoder = png::Encoder::new(file, side, side);
        encoder.set_color(png::ColorType::Rgb);
        let bytes: Vec<_> = (0..side * side).flat_map(|at| pixel(at % side, at / side)).collect();
        encoder.write_header().unwrap().write_image_data(&bytes).unwrap();
    }

    fn load(&mut self) -> bool {
        self.renderer.load_images(&self.recipe.look, self.folder.path())
    }

    /// Gives dirt 2 m tiles, red in their north-west quarter and otherwise blue.
    fn tiled() -> Self {
        let mut studio = Self::new();
        studio.write_image("c.png", 64, |x, y| if x < 32 && y < 32 { RED } else { BLUE });
        studio.set(&["grounds.dirt.color_image=c.png", "grounds.dirt.tile_m=2"]);
        studio.set(&["grounds.dirt.shuffled=false", "variation=0"]);
        assert!(studio.load());
        studio
    }
}

fn is_red([red, _, blue]: [i32; 3]) -> bool {
    red > blue
}

fn mean(picture: &Picture) -> DVec3 {
    let colours = pixels().map(|pixel| DVec3::from(colour_at(picture, pixel).map(f64::from)));
    colours.sum::<DVec3>() / SIZE_PX.element_product()
}

/// The mean difference in green between each pixel and the one `shift` to its right.
fn contrast(picture: &Picture, shift: f64) -> f64 {
    let green = |pixel| f64::from(colour_at(picture, pixel)[1]);
    let steps: Vec<_> = (pixels().filter(|pixel| pixel.x + shift < SIZE_PX.x))
        .map(|pixel| (green(pixel) - green(pixel + DVec2::X * shift)).abs())
        .collect();
    steps.iter().sum::<f64>() / steps.len() as f64
}

#[test]
fn one_ground_gives_way_to_another_along_no_line() {
    let mut studio = Studio::new();
    studio.flatten();
    let world = covered(world(None, |_, _| 0.0), ["dirt", "sand"], |x| 0.5 + x / 1200.0);
    let picture = studio.shoot(&world, from_above());
    let sandy_rows = |x: f64| {
        let places = (-45..45).map(|row| [x, f64::from(row) * 20.0]);
        places.filter(|&at| !is_red(colour_of(&picture, &world, from_above(), at))).count()
    };
    assert_eq!((sandy_rows(-700.0), sandy_rows(700.0)), (0, 90));
    let mixed = (-20..20).filter(|&x| (5..85).contains(&sandy_rows(f64::from(x) * 20.0))).count();
    assert!(mixed >= 6, "the border is only {} m wide", 20 * mixed);
}

#[test]
fn where_two_grounds_share_the_land_the_higher_texture_shows() {
    let mut studio = Studio::new();
    studio.flatten();
    for (ground, west) in [("dirt", 255), ("sand", 0)] {
        studio.write_image(ground, 64, |x, _| [if x < 32 { west } else { 255 - west }; 3]);
        for setting in
            [&format!("height_image={ground}"), "shuffled=false", "tile_m=2", "exposure=0"]
        {
            studio.set(&[&format!("grounds.{ground}.{setting}")]);
        }
    }
    studio.load();
    let world = covered(world(None, |_, _| 0.0), ["dirt", "sand"], |_| 0.5);
    let (mut agreed, mut opposed) = (0, 0);
    for x in (0..10).map(|step| f64::from(step) * 62.0) {
        let camera = looking_down(x + 1.0, 2.0, 0.0);
        let picture = studio.shoot(&world, camera);
        let reds =
            [0.5, 1.5].map(|east| is_red(colour_of(&picture, &world, camera, [x + east, 0.0])));
        opposed += usize::from(reds == [false, true]);
        agreed += usize::from(reds == [true, false]);
    }
    // Noise has a say too, and may leave a place to one ground.
    assert!(agreed >= 5 && opposed <= 1, "{agreed} for and {opposed} against");
}

#[test]
fn every_ground_has_detail_underfoot_and_keeps_its_colour_as_that_fades() {
    let mut studio = Studio::new();
    studio.set(&["variation=0"]);
    for (name, row) in studio.recipe.look.grounds.clone().iter().filter(|(_, row)| row.glow == 0.0)
    {
        let (world, camera) = (plain_of(name), looking_down(0.0, row.tile_m.into(), 0.0));
        studio.set(&["texture=1", &format!("grounds.{name}.crags=0")]);
        let textured = studio.shoot(&world, camera);
        studio.set(&["texture=0"]);
        let plain = studio.shoot(&world, camera);
        assert!(contrast(&textured, 3.0) > 1.5 * contrast(&plain, 3.0), "{name} is blank");
        assert!(mean(&textured).abs_diff_eq(mean(&plain), 16.0), "{name} changes colour");
    }
}

#[test]
fn shuffling_hides_the_repeats() {
    let (mut studio, world) = (Studio::new(), plain_of("gravel"));
    studio.set(&["variation=0", "grounds.gravel.tile_m=2"]);
    const TILE_PX: f64 = 48.0;
    let height_m = 2.0 * looking_down(0.0, 1.0, 0.0).focal_length_px(SIZE_PX.y) / TILE_PX;
    let mut likeness = |shuffled: bool| {
        studio.set(&[&format!("grounds.gravel.shuffled={shuffled}")]);
        let picture = studio.shoot(&world, looking_down(0.0, height_m, 0.0));
        1.0 - contrast(&picture, 2.0 * TILE_PX) / contrast(&picture, 1.5 * TILE_PX)
    };
    let (regular, shuffled) = (likeness(false), likeness(true));
    assert!(regular > 0.6 && shuffled < 0.5 * regular, "{regular} and {shuffled}");
}

#[test]
fn an_image_lies_north_up_at_its_size_even_at_the_far_corner_of_a_huge_world() {
    let ground = ground_on(Layout::new(129, 129, [1000.0; 2]), |_, _| 0.0);
    let world = covered(World::new(Arc::new(ground)), ["dirt", "rock"], |_| 0.0);
    let mut studio = Studio::tiled();
    // Each pixel is a millimetre, and an f32 there steps by four.
    let height_m = 0.001 * looking_down(0.0, 1.0, 0.0).focal_length_px(SIZE_PX.y);
    for step in 0..4 {
        let east_m = 0.001 * f64::from(step);
        let picture = studio.shoot(&world, looking_down(63_001.0 + east_m, height_m, 63_001.0));
        let reds = |row: f64| {
            pixels().filter(|&at| at.y == row && is_red(colour_at(&picture, at))).count() as i32
        };
        assert_eq!(reds(110.5), 0);
        assert!((reds(10.5) - (80 - step)).abs() <= 1, "{} at step {step}", reds(10.5));
    }
}

#[test]
fn an_image_stands_upright_and_unstretched_on_a_cliff() {
    let cliff = world(None, |_, z| (-20.0 * z).clamp(-2000.0, 2000.0));
    let (mut studio, world) = (Studio::tiled(), covered(cliff, ["dirt", "rock"], |_| 0.0));
    let camera = Camera::new(DVec3::new(0.0, 0.0, 4.0), 0.0, 0.0);
    let picture = studio.shoot(&world, camera);
    for (x, y, red) in [(0.5, 1.5, true), (0.5, 0.5, false), (0.5, -0.5, true), (-0.5, -0.5, false)]
    {
        assert_eq!(is_red(colour_of(&picture, &world, camera, [x, -y / 20.0])), red, "{x}, {y}");
    }
}

#[test]
fn a_normal_map_turns_the_ground_toward_the_sun_or_away_by_its_convention() {
    let (mut studio, world) = (Studio::new(), plain_of("dirt"));
    // The noon sun is in the south, which is down the image.
    studio.write_image("n.png", 8, |_, _| [128, 85, 248]);
    studio.set(&["grounds.dirt.normal_image=n.png", "grounds.dirt.relief=2"]);
    let [up, down] = [false, true].map(|down| {
        studio.set(&[&format!("grounds.dirt.normal_green_down={down}")]);
        assert!(studio.load());
        mean(&studio.shoot(&world, looking_down(0.0, 2.0, 0.0))).y
    });
    assert!(up > down + 10.0, "{up} and {down}");
}

#[test]
fn a_changed_image_is_read_again_and_a_bad_one_leaves_the_last() {
    let (mut studio, world) = (Studio::tiled(), plain_of("dirt"));
    let is_all_red = |studio: &mut Studio| {
        [2.0, 500.0].map(|y| mean(&studio.shoot(&world, looking_down(1.0, y, 1.0))).z < 60.0)
    };
    assert!(!studio.load());
    assert_eq!(is_all_red(&mut studio), [false; 2]);
    studio.write_image("c.png", 3, |_, _| RED);
    assert!(studio.load());
    assert_eq!(is_all_red(&mut studio), [true; 2]);

    let file = studio.folder.path().join("c.png");
    let png = std::fs::read(&file).unwrap();
    let jpeg = include_bytes!("blue.jpg");
    let faults: [(&[u8], &str); 4] = [
        (b"", "the file is empty"),
        (b"GIF89a", "neither a PNG nor a JPEG"),
        (&png[..45], "the PNG is damaged"),
        (&jpeg[..100], "the JPEG is damaged"),
    ];
    for (bytes, cause) in faults {
        std::fs::write(&file, bytes).unwrap();
        studio.load();
        assert_fault(&studio, "color_image", &file, cause);
        assert_eq!(is_all_red(&mut studio), [true; 2]);
    }
    std::fs::write(&file, jpeg).unwrap();
    studio.load();
    assert_eq!(studio.renderer.image_errors().count(), 0);
    assert!(!is_red(colour_at(&studio.shoot(&world, from_above()), SIZE_PX / 2.0)));

    studio.set(&["grounds.dirt.normal_image=c.png"]);
    studio.load();
    assert_fault(&studio, "normal_image", &file, "not a tangent-space normal map");
}

fn assert_fault(studio: &Studio, field: &str, file: &Path, cause: &str) {
    let text = studio.renderer.image_errors().next().unwrap().to_string();
    let start = format!("look.grounds.dirt.{field}: cannot use {}: ", file.display());
    assert!(text.starts_with(&start) && text.contains(cause), "{text}");
}

#[test]
fn the_palette_changes_colours_and_its_hue_turns_only_plants() {
    let mut studio = Studio::new();
    let worlds = ["grass", "sand"].map(plain_of);
    let mut with = |settings: &[&str]| {
        studio.recipe.look = Default::default();
        studio.set(settings);
        worlds.each_ref().map(|world| mean(&studio.shoot(world, looking_down(0.0, 500.0, 0.0))))
    };
    let [grass, sand] = with(&[]);
    let [turned, same] = with(&["palette.plant_hue_degrees=-90"]);
    assert!(grass.y > grass.x && turned.x > turned.y && same == sand);
    let [grey, _] = with(&["palette.saturation=0"]);
    assert!((grey.y - grey.z).abs() < 0.3 * (grass.y - grass.z));
    assert!(with(&["palette.brightness=0.5"])[0].y < 0.85 * grass.y);
    let [warm, _] = with(&["palette.warmth=1"]);
    assert!(warm.x > grass.x && warm.z < grass.z);
}

#[test]
fn facets_are_flat_and_of_the_size_asked_for() {
    let hill = world(None, |x, z| 150.0 * (x / 170.0).sin() * (z / 130.0).cos());
    let (mut studio, world) = (Studio::new(), covered(hill, ["dirt", "rock"], |_| 0.0));
    studio.set(&["faceted=true"]);
    // Only there is every pixel shaded, so that an edge is one step.
    studio.recipe.render.quality = Quality::High;
    let [small, large] = [20, 80].map(|side_m| {
        studio.set(&[&format!("facet_m={side_m}")]);
        let picture = studio.shoot(&world, looking_down(0.0, 500.0, 0.0));
        let red = |pixel| colour_at(&picture, pixel)[0];
        pixels().filter(|&at| at.x > 1.0 && (red(at) - red(at - DVec2::X)).abs() > 2).count()
    });
    assert!(
        large < 160 * 120 / 8 && (2 * large..6 * large).contains(&small),
        "{small} and {large}"
    );
}

#[test]
fn lava_shines_at_night() {
    let mut studio = Studio::new();
    studio.recipe.sky.hour = 0.0;
    for height_m in [8.0, 1500.0] {
        let [lava, basalt] = ["lava", "basalt"].map(|ground| {
            let picture = studio.shoot(&plain_of(ground), looking_down(0.0, height_m, 0.0));
            pixels().map(|pixel| colour_at(&picture, pixel)[0]).max().unwrap()
        });
        assert!(lava > basalt + 70, "{lava} and {basalt} from {height_m} m");
    }
}

#[test]
fn ice_covers_the_sea_only_where_the_cover_has_it() {
    let sea = world(Some(0.0), |_, _| -40.0);
    let world = covered(sea, ["sand", "ice"], |x| f64::from(u8::from(x > 0.0)));
    let picture = Studio::new().shoot(&world, from_above());
    let [open, frozen] =
        [-500.0, 500.0].map(|x| colour_of(&picture, &world, from_above(), [x, 0.0]));
    assert!(open[0] < 80 && frozen[0] > 150, "{open:?} and {frozen:?}");
}

#[test]
fn woods_show_from_afar_in_their_own_colour() {
    let mut world = plain_of("sand");
    let cover = Arc::get_mut(world.cover.as_mut().unwrap()).unwrap();
    cover.canopy.cells_mut().fill([0, 0, 120]);
    cover.trees = Grid::from_fn(201, 201, |column, _| if column > 100 { 255 } else { 0 });
    let mut studio = Studio::new();
    for (canopy, wooded) in [(1, [false, true]), (0, [false, false])] {
        studio.set(&[&format!("canopy={canopy}")]);
        let picture = studio.shoot(&world, from_above());
        let seen = [-500.0, 500.0].map(|x| colour_of(&picture, &world, from_above(), [x, 0.0]));
        assert_eq!(seen.map(|colour| !is_red(colour)), wooded);
    }
}

#[test]
fn shading_from_depth_matches_shading_the_patches_and_smooths_outlines() {
    // A ridge before a higher one, painted by which of the two it is and in stripes.
    let world = world(None, |x, z| {
        let ridge = |at: f64, top_m: f64| (top_m + 0.1 * x - (z - at).abs()).max(0.0);
        ridge(300.0, 150.0) + ridge(-500.0, 400.0)
    });
    let stripes = "0.15 + 0.1 * sin(ground.position_m.x / 25.0)";
    let mut studio =
        Studio::painted(&format!("vec3f(0.3 * f32(ground.position_m.z > 0.0), {stripes}, 0.0)"));
    studio.set(&["texture=0"]);
    studio.recipe.picture.smooth_edges = false;
    let camera = Camera::new(DVec3::new(0.0, 120.0, 700.0), 0.0, 0.0);
    let [plain, fine] = [Quality::Low, Quality::Medium].map(|quality| {
        studio.recipe.render.quality = quality;
        studio.shoot(&world, camera)
    });
    let green = |picture, at| colour_at(picture, at)[1];
    let unlike = pixels().filter(|&at| (green(&plain, at) - green(&fine, at)).abs() > 6).count();
    assert!(unlike < 160 * 120 / 20, "{unlike} pixels differ");
    // The first pixel of the near ridge in a column is dimmer than the next, if it is partly covered.
    let partial = |picture: &Picture| {
        let red = |at: DVec2, down: f64| colour_at(picture, at + DVec2::Y * down)[0];
        let outline = pixels().filter(|&at| (2.0..100.0).contains(&at.y) && red(at, -1.0) < 30);
        outline.filter(|&at| (50..red(at, 1.0) * 9 / 10).contains(&red(at, 0.0))).count()
    };
    assert!(partial(&fine) > partial(&plain) + 50, "{} and {}", partial(&fine), partial(&plain));
}

#[test]
fn grass_stands_upright_at_eye_height() {
    let (mut studio, mut world) = (Studio::new(), plain_of("grass"));
    Arc::get_mut(world.cover.as_mut().unwrap()).unwrap().foliage.cells_mut().fill(255);
    studio.recipe.wind.enabled = false;
    let mut camera = Camera::new(DVec3::Y * 1.7, 20.0, -17.0);
    camera.fov_degrees = 10.0;
    let picture = studio.shoot(&world, camera);
    // Anything flat on the ground would be squeezed the other way.
    let green = |at| f64::from(colour_at(&picture, at)[1]);
    let steps =
        pixels().filter(|at| at.y > 2.0).map(|at| (green(at) - green(at - 2.0 * DVec2::Y)).abs());
    let (across, down) = (contrast(&picture, 2.0), steps.sum::<f64>() / SIZE_PX.element_product());
    assert!(across > 1.3 * down, "{across} and {down}");
}
