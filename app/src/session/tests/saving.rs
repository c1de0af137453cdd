use std::fs;

use tempfile::TempDir;

use super::super::{Autosave, OutsideEdit};
use super::*;

/// A session on `world.ron`, which holds `text`, in a new folder.
fn on_file(text: &str) -> (Session, PathBuf, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("world.ron");
    fs::write(&path, text).unwrap();
    (worldless(Document::open(&path).unwrap()), path, folder)
}

#[test]
fn saving_changes_no_byte_of_an_unchanged_recipe_and_one_line_for_one_value() {
    let by_hand = "\u{feff}// Mine\r\n(seed: 3, erosion: (strength: 1))\r\n";
    let (mut session, path, _folder) = on_file(by_hand);
    session.save_as(&path).unwrap();
    assert_eq!(fs::read_to_string(&path).unwrap(), by_hand);

    let whole = small_recipe().to_text();
    let (mut session, path, _folder) = on_file(&whole);
    session.apply(talus(31.5)).unwrap();
    session.save_as(&path).unwrap();
    let saved = fs::read_to_string(&path).unwrap();
    let changed: Vec<_> =
        saved.lines().zip(whole.lines()).filter(|(new, old)| new != old).collect();
    assert_eq!((changed.len(), saved.lines().count()), (1, whole.lines().count()));
    assert_eq!(changed[0].0.trim(), "talus_degrees: 31.5,");
}

#[test]
fn a_document_is_dirty_exactly_while_it_differs_from_its_file() {
    let (mut session, path, _folder) = on_file("(seed: 3)");
    session.apply(seed(4)).unwrap();
    assert!(session.is_dirty());
    session.save_as(&path).unwrap();
    assert!(!session.is_dirty());
    session.undo();
    assert!(session.is_dirty());
    session.redo();
    assert!(!session.is_dirty());
}

#[test]
fn a_failed_save_leaves_the_document_where_it_was_and_dirty() {
    let (mut session, path, _folder) = on_file("(seed: 3)");
    session.apply(seed(4)).unwrap();
    assert!(session.save_as(&path.join("under a file.ron")).is_err());
    assert!(session.is_dirty() && session.document().path.as_ref() == Some(&path));
}

#[test]
fn saving_in_another_folder_keeps_every_step_pointing_at_its_files() {
    let (mut session, _, folder) = on_file(r#"(import: (file: "old.tif"))"#);
    session.apply(Command::set("import.file", Value::Text("new.tif".into()))).unwrap();
    fs::create_dir(folder.path().join("deeper")).unwrap();
    session.save_as(&folder.path().join("deeper/copy.ron")).unwrap();
    assert_eq!((&*session.recipe().import.file, session.is_dirty()), ("../new.tif", false));
    session.undo();
    assert_eq!(session.recipe().import.file, "../old.tif");
}

#[test]
fn an_outside_edit_is_an_undoable_step_unless_it_would_replace_unsaved_changes() {
    let (mut session, path, _folder) = on_file("(seed: 3)");
    fs::write(&path, "(seed: 4)").unwrap();
    assert!(matches!(session.check_file(), Some(OutsideEdit::Reloaded)));
    assert_eq!((session.recipe().seed, session.is_dirty()), (4, false));
    assert!(session.check_file().is_none());

    session.undo();
    fs::write(&path, "(seed: 5)").unwrap();
    assert!(
        matches!(session.check_file(), Some(OutsideEdit::Conflict(theirs)) if theirs.seed == 5)
    );
    assert_eq!((session.recipe().seed, session.is_dirty()), (3, true));
}

#[test]
fn a_file_that_is_emptied_broken_or_removed_costs_nothing() {
    let (mut session, path, _folder) = on_file("(seed: 3)");
    fs::write(&path, "").unwrap();
    assert!(session.check_file().is_none());
    fs::write(&path, "(seed: <<<<<<< HEAD").unwrap();
    assert!(matches!(session.check_file(), Some(OutsideEdit::Unreadable(_))));
    fs::remove_file(&path).unwrap();
    assert!(matches!(session.check_file(), Some(OutsideEdit::Removed)));
    assert_eq!((session.recipe().seed, session.is_dirty()), (3, true));
}

#[test]
fn autosave_stays_out_of_the_users_file_and_is_offered_only_once_its_editor_is_gone() {
    let (mut session, path, folder) = on_file("(seed: 3)");
    let recovery = folder.path().join("recovery");
    session.autosave_to(Autosave::claim(&recovery).unwrap());
    session.apply(seed(4)).unwrap();
    assert!(session.next_poll().is_some(), "an autosave is due");
    assert!(session.autosave_now());
    assert!(Autosave::abandoned(&recovery).is_empty());

    drop(session);
    let snapshot = Autosave::abandoned(&recovery)[0].snapshot().unwrap();
    assert_eq!(Recipe::from_text(&snapshot.text).unwrap().seed, 4);
    assert_eq!(fs::read_to_string(&path).unwrap(), "(seed: 3)");
    assert_eq!(snapshot.path, Some(path));
}

#[test]
fn saving_or_closing_on_purpose_leaves_nothing_to_recover() {
    for save in [true, false] {
        let (mut session, path, folder) = on_file("(seed: 3)");
        let recovery = folder.path().join("recovery");
        session.autosave_to(Autosave::claim(&recovery).unwrap());
        session.apply(seed(4)).unwrap();
        session.autosave_now();
        if save {
            session.save_as(&path).unwrap()
        } else {
            session.close()
        }
        drop(session);
        assert_eq!(fs::read_dir(&recovery).unwrap().count(), 0);
    }
}

#[test]
fn an_autosave_that_stops_working_is_reported_once() {
    let (mut session, _, folder) = on_file("(seed: 3)");
    let autosave = Autosave::claim(&folder.path().join("recovery")).unwrap();
    fs::create_dir_all(autosave.snapshot_path().join("in the way")).unwrap();
    session.autosave_to(autosave);
    session.apply(seed(4)).unwrap();
    assert!(!session.autosave_now() && session.take_autosave_error().is_some());
    assert!(!session.autosave_now() && session.take_autosave_error().is_none());
}
