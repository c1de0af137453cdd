//! A kind's own texture and normal map.

use std::collections::BTreeMap;
use std::io;

use landloom_base::Files;

use super::*;

/// A host's loader, which counts what it is asked for.
#[derive(Debug, Default)]
pub struct Memory {
    files: BTreeMap<String, (Arc<[u8]>, u64)>,
    reads: AtomicU64,
}

impl Files for Memory {
    fn read(&self, name: &str) -> io::Result<Arc<[u8]>> {
        self.reads.fetch_add(1, Ordering::Relaxed);
        self.files
            .get(name)
            .map(|file| file.0.clone())
            .ok_or_else(|| io::Error::other("no such file"))
    }

    fn revision(&self, name: &str) -> u64 {
        self.files.get(name).map_or(0, |file| file.1)
    }
}

impl Memory {
    pub fn save(&mut self, name: &str, side: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, side, side);
        encoder.set_color(png::ColorType::Rgba);
        let pixels: Vec<_> = (0..side * side).flat_map(|at| pixel(at % side, at / side)).collect();
        encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
        self.files.insert(name.to_owned(), (bytes.into(), self.revision(name) + 1));
    }
}

#[test]
fn a_texture_lies_the_right_way_round_with_its_alpha_and_mirrors() {
    let mut stage = Stage::level();
    stage.files.save("flag.png", 20, |x, y| {
        if x >= 10 && y < 10 { [255, 0, 0, 255] } else { [0, 0, 255, 0] }
    });
    stage.define("flag", |kind| kind.texture = "flag.png".into());
    let at = stage.ground(0.0, 0.0);
    let bare = stage.shoot(over(at, 4.0));
    for (options, [x, z]) in [
        (DecalOptions::new(), [1.0, -1.0]),
        (DecalOptions::new().mirrored(true), [-1.0, -1.0]),
        (DecalOptions::new().rotation_degrees(90.0), [1.0, 1.0]),
    ] {
        stage.decals.clear();
        stage.decals.add_with("flag", at, DVec3::Y, options.scale(2.0));
        let picture = stage.shoot(over(at, 4.0));
        let colours = |[x, z]: [f64; 2]| {
            [&picture, &bare]
                .map(|it| colour_of(it, &stage.world, over(at, 4.0), [x / 2.0, z / 2.0]))
        };
        assert!(is_red(colours([x, z])[0]));
        assert!(
            [[-x, z], [x, -z], [-x, -z]].map(colours).iter().all(|[now, before]| now == before)
        );
    }
    assert_eq!(stage.files.reads.load(Ordering::Relaxed), 1);
    assert_eq!(stage.studio.renderer.take_decal_warnings(), []);
}

#[test]
fn a_missing_texture_warns_once_and_draws_the_tint_alone_until_it_is_there() {
    let mut stage = Stage::level();
    let at = stage.ground(0.0, 0.0);
    stage.add("plain", at, DVec3::Y, 1.0, RED);
    let plain = stage.shoot(over(at, 4.0));
    stage.decals.clear();
    stage.define("lost", |kind| (kind.texture, kind.tint) = ("lost.png".into(), RED));
    stage.decals.add("lost", at, DVec3::Y);
    assert!(stage.shoot(over(at, 4.0)).rgba == plain.rgba);
    let warnings: Vec<_> = stage.studio.renderer.take_decal_warnings();
    assert_eq!(warnings.len(), 1);
    assert_eq!(
        warnings[0].to_string(),
        "decals.kinds.lost.texture: cannot use lost.png: no such file"
    );

    stage.define("lost", |kind| (kind.texture, kind.glow) = ("lost.png".into(), 0.01));
    stage.shoot(over(at, 4.0));
    assert_eq!(stage.files.reads.load(Ordering::Relaxed), 1);
    stage.files.save("lost.png", 1, |_, _| [0, 0, 255, 255]);
    let [red, _, blue] = stage.middle(over(at, 4.0));
    assert!(blue > red + 40);
    assert_eq!(stage.studio.renderer.take_decal_warnings(), []);
}

#[test]
fn a_file_that_is_no_image_or_no_normal_map_is_named() {
    let (mut files, mut kind) = (Memory::default(), DecalKind::default());
    files.files.insert("notes.png".into(), (Arc::from(&b"some notes"[..]), 1));
    files.save("brick.png", 4, |_, _| [190, 80, 60, 255]);
    (kind.texture, kind.normal_map) = ("notes.png".into(), "brick.png".into());
    let (_, faults) = Renderer::decal_image("wall", &kind, &files);
    let [texture, normals] = [0, 1].map(|place| faults[place].to_string());
    assert!(texture.contains("wall.texture: cannot use notes.png: it is neither a PNG"));
    assert!(normals.contains("wall.normal_map: cannot use brick.png: it is not a tangent-space"));
}

#[test]
fn a_fine_pattern_far_off_is_its_mean_and_does_not_shimmer() {
    let mut stage = Stage::level();
    stage.files.save(
        "check.png",
        256,
        |x, y| if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] },
    );
    stage.define("check", |kind| kind.texture = "check.png".into());
    let at = stage.ground(0.0, 0.0);
    let camera = |step: f64| Camera::looking_at(at + DVec3::new(0.013 * step, 6.0, 9.0), at);
    stage.add("plain", at, DVec3::Y, 3.0, [0.5; 3]);
    let grey = stage.middle(camera(0.0))[1];
    stage.add("check", at, DVec3::Y, 3.0, [1.0; 3]);
    for step in 0..3 {
        let picture = stage.shoot(camera(step.into()));
        let mut middle = pixels().filter(|at| at.distance(SIZE_PX / 2.0) < 8.0);
        assert!(middle.all(|at| (colour_at(&picture, at)[1] - grey).abs() <= 4));
    }
}

#[test]
fn more_textures_than_the_first_arrays_hold_all_show() {
    let mut stage = Stage::level();
    let camera = over(stage.ground(0.0, 0.0), 12.0);
    for place in 0..9 {
        let name = format!("dot_{place}");
        stage.files.save(&name, 1, |_, _| if place % 2 == 0 { [255, 0, 0, 255] } else { [255; 4] });
        stage.define(&name, |kind| kind.texture = name.clone());
        stage.decals.add(&name, stage.ground(f64::from(place) - 4.0, 0.0), DVec3::Y);
    }
    let picture = stage.shoot(camera);
    for place in 0..9 {
        assert_eq!(
            shows_red(&picture, camera, stage.ground(f64::from(place) - 4.0, 0.0)),
            place % 2 == 0
        );
    }
}
