use landloom_recipe::Flora;

#[test]
fn every_level_of_every_species_passes_the_validator() {
    let flora = Flora::default();
    for (name, _) in flora.species.iter() {
        for level in crate::grow(&flora, name, 0).unwrap().model.levels() {
            assert!(level.validate().is_valid(), "{name}: {}", level.validate());
        }
    }
    assert!(crate::grow(&flora, "stone", 0).is_ok());
    assert_eq!(crate::textures().mips[8].len() as u32, crate::textures().layers);
}
