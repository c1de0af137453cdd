use glam::{Quat, Vec2};
use landloom_mesh::{Group, GroupKind, Plane, Sphere};

use super::*;
use crate::{Image, SceneError};

#[test]
fn stale_and_foreign_ids_touch_nothing() {
    let (mut handle, mut other) = (SceneHandle::new(&GPU), SceneHandle::new(&GPU));
    let (here, there) = (Placement::at(DVec3::X), Placement::at(DVec3::Z));
    let (model, foreign) = (add_grey(&mut handle, [1.0; 3]), add_grey(&mut other, [1.0; 3]));
    assert_eq!(handle.attach(foreign, here), Err(SceneError::NoSuchModel));
    let old = handle.attach(model, here).unwrap();
    assert!(handle.detach(old));
    let new = handle.attach(model, here).unwrap();
    assert!(!handle.place(old, there) && !handle.detach(old));
    assert_eq!((handle.placement(old), handle.placement(new)), (None, Some(here)));

    assert!(handle.remove_model(model));
    add_grey(&mut handle, [2.0; 3]);
    assert!(!handle.remove_model(model) && !handle.place(new, there));
    assert_eq!(handle.edit_model(model, &cuboid([1.0; 3])), Err(SceneError::NoSuchModel));
    assert_eq!(
        handle.set_material(model, 0, &Material::new(Vec3::X)),
        Err(SceneError::NoSuchModel)
    );
}

#[test]
fn what_cannot_be_drawn_is_refused_or_left_out() {
    let (mut handle, grey) = (SceneHandle::new(&GPU), [Material::new(Vec3::ONE)]);
    let whole = cuboid([1.0; 3]);
    assert_eq!(handle.add_model(&whole, &[]), Err(SceneError::NoMaterial { slot: 0, given: 0 }));
    let damages: [fn(&mut Mesh); 3] = [
        |mesh| mesh.vertices.truncate(5),
        |mesh| mesh.vertices[3].position_m.y = f32::NAN,
        |mesh| mesh.groups.push(Group::new(0, GroupKind::Sheet, 30..39)),
    ];
    for damage in damages {
        let mut mesh = whole.levels()[0].clone();
        damage(&mut mesh);
        let refused = handle.add_model(&mesh.into(), &grey);
        assert!(matches!(refused, Err(SceneError::Mesh { level: 0, .. })), "{refused:?}");
    }
    assert!(Image::new([2, 2], &[0; 15]).is_err() && Image::new([0, 0], &[]).is_err());

    let (world, camera, mut studio) = (plain(), over(DVec3::ZERO, 9.0), studio(Quality::Low, 12.0));
    let bare = studio.shoot_with(&world, camera, &handle);
    let (model, good) = (handle.add_model(&whole, &grey).unwrap(), Placement::at(DVec3::Y));
    let nowhere = [DVec3::NAN, DVec3::splat(1e300)].map(Placement::at);
    let shapeless = [0.0, f32::NAN, f32::INFINITY].map(|scale| good.scaled(scale));
    for placement in nowhere.into_iter().chain(shapeless).chain([good.turned(Quat::NAN)]) {
        handle.attach(model, placement).unwrap();
    }
    let empty = Mesh::from_arrays(Vec::new(), Vec::new(), Vec::new());
    let empty = handle.add_model(&empty.into(), &[]).unwrap();
    handle.attach(empty, good).unwrap();
    assert!(studio.shoot_with(&world, camera, &handle).rgba == bare.rgba);
}

#[test]
fn copies_share_a_draw_and_each_view_culls_them_and_chooses_their_detail() {
    let (world, mut handle) = (plain(), SceneHandle::new(&GPU));
    let model = Model::build(&[0.002, 0.2], |writer| _ = writer.add(Sphere::new(1.0))).unwrap();
    let [fine, coarse] = [0, 1].map(|level| model.levels()[level].triangle_count() as u64);
    let ball = handle.add_model(&model, &[Material::new(Vec3::X)]).unwrap();
    for index in 0..10 {
        let place = DVec3::new(10.0 * f64::from(index), 1.0, 0.0);
        handle.attach(ball, Placement { casts_shadow: false, ..Placement::at(place) }).unwrap();
    }
    let added = |camera| {
        let mut view = studio(Quality::Low, 12.0);
        view.shoot(&world, camera);
        let (bare, with) =
            (view.shoot(&world, camera).stats, view.shoot_with(&world, camera, &handle));
        (with.stats.draw_calls - bare.draw_calls, with.stats.triangles - bare.triangles)
    };
    assert_eq!(added(over(DVec3::ZERO, 6.0)), (1, fine));
    assert_eq!(added(over(DVec3::X * 45.0, 150.0)), (1, 10 * coarse));
}

#[test]
fn a_still_scene_uploads_nothing_and_an_edit_only_what_it_changed() {
    let (world, camera) = (plain(), over(DVec3::ZERO, 20.0));
    let (mut studio, mut handle) = (studio(Quality::Low, 12.0), SceneHandle::new(&GPU));
    let mut mesh =
        Mesh::build(|writer| _ = writer.add(Plane::new(1.0, 1.0).cells(20, 20))).unwrap();
    let model = handle.add_model(&mesh.clone().into(), &[Material::new(Vec3::X)]).unwrap();
    let place = |index: u32| DVec3::new(f64::from(index) / 10.0 - 5.0, 1.0, 0.0);
    let ids: Vec<_> =
        (0..100).map(|i| handle.attach(model, Placement::at(place(i))).unwrap()).collect();
    let first = studio.shoot_with(&world, camera, &handle).stats.uploaded_bytes;
    assert!(first > mesh.vertex_bytes().len() as u64);
    studio.live_with(&world, camera, &handle);
    let mut frame = |handle: &SceneHandle| {
        let picture = studio.live_with(&world, camera, handle);
        let [red, green, _] = seen(&picture, camera, place(50).with_z(3.0));
        (picture.stats.uploaded_bytes, picture.stats.bind_groups_created, red > green + 60)
    };
    assert_eq!(frame(&handle), (0, 0, false));
    handle.place(ids[50], Placement::at(place(50).with_z(3.0)));
    assert_eq!(frame(&handle), (4, 0, true));
    mesh.vertices[200].position_m.y = 0.2;
    handle.edit_model(model, &mesh.into()).unwrap();
    assert_eq!(frame(&handle), (4, 0, true));
    handle.set_material(model, 0, &Material::new(Vec3::Y)).unwrap();
    assert_eq!(frame(&handle), (64, 0, false));
}

#[test]
fn colour_textures_are_srgb_normal_maps_are_linear_and_holes_let_the_sun_through() {
    let (world, camera) = (plain(), over(DVec3::ZERO, 20.0));
    let (mut studio, mut handle) = (studio(Quality::Medium, 9.0), SceneHandle::new(&GPU));
    let (sun, place) = (studio.sun(&world), DVec3::Y * 3.0);
    let sheet = Mesh::build(|writer| _ = writer.add(Plane::new(2.0, 2.0))).unwrap();
    let along_u = sheet.vertices[0].tangent_direction().as_dvec3();
    let plain = Material::new(Vec3::splat(0.216));
    let model = handle.add_model(&sheet.into(), std::slice::from_ref(&plain)).unwrap();
    handle.attach(model, Placement::at(place)).unwrap();
    let mut look = |material: Material| {
        handle.set_material(model, 0, &material).unwrap();
        let picture = studio.shoot_with(&world, camera, &handle);
        [place, place - sun * place.y / sun.y].map(|point| red(&picture, camera, point))
    };
    let texel = |rgba: [u8; 4]| Some(Image::new([1, 1], &rgba).unwrap());
    let textured = |rgba| Material { colour_texture: texel(rgba), ..Material::new(Vec3::ONE) };
    let bumped = |red| Material { normal_map: texel([red, 128, 255, 255]), ..plain.clone() };

    let [face, shade] = look(plain.clone());
    // 128 in sRGB is 0.216.
    assert!((look(textured([128; 4]))[0] - face).abs() <= 1);
    assert!((look(bumped(128))[0] - face).abs() <= 1);
    let sunward = if along_u.dot(sun) > 0.0 { 220 } else { 35 };
    assert!(look(bumped(sunward))[0] > face && look(bumped(255 - sunward))[0] < face - 15);
    assert!(look(Material { glow: Vec3::X, ..plain.clone() })[0] > face + 40);
    let cut = |alpha| Material {
        is_cut_out: true,
        texture_size_m: Vec2::splat(9.0),
        ..textured([255, 255, 255, alpha])
    };
    let ([white, shaded], [ground, lit]) = (look(cut(140)), look(cut(110)));
    assert!(white > ground + 30 && shaded == shade && lit > shade + 30, "{white} {ground} {lit}");
}
