//! Flags, exit statuses and the two output streams.

use landloom_tests::{Desk, SMALL};

#[test]
fn wrong_usage_exits_with_2_and_says_why() {
    let desk = Desk::default();
    for (line, why) in [
        ("biuld highlands", "did you mean `build`?"),
        ("highlands build", "belongs after the command"),
        ("build --frobnicate", "--frobnicate"),
        ("build --set seed", "PATH=VALUE"),
        ("build --backend fast", "auto, gpu, cpu"),
        ("new world.txt", "must end in .ron"),
        ("export --to obj -o out", "raw"),
        ("query --at 1", "2 numbers"),
        ("query --at nan,0", "not a number"),
        ("render -o a.jpg", "must end in .png"),
        ("render -o a.png --size 0x9", "from 1 to 8192"),
        ("render -o a.png --view moon", "overview"),
        ("render -o a.png --camera 0,0,0,0,120", "pitch"),
        ("bench --runs 0", "--runs"),
    ] {
        assert_eq!(desk.run(line).exits(2).says(why).stdout, "");
    }
}

#[test]
fn bad_input_exits_with_1_and_names_the_cause() {
    let desk = Desk::default();
    desk.write("notes.txt", "hello");
    desk.write("fake.tif", "hello");
    for (line, why) in [
        ("build highland", "did you mean `highlands`?"),
        ("build crags", "--apply erosion/crags"),
        ("build gone.ron", "cannot read gone.ron"),
        ("build gone.tif", "gone.tif"),
        ("build notes.txt", "neither a recipe"),
        ("check fake.tif", "fake.tif"),
        ("build --set world.resolutoin=99", "did you mean `world.resolution`?"),
        ("build --set world.resolution=100000", "from 64 to 8192"),
        ("build --set world.size_m=NaN", "takes a number"),
        ("build --set shader.nothing=1", "no parameter `shader.nothing`"),
        ("build --shaders nowhere", "nowhere is no folder"),
        ("build --adapter nonesuch", "nonesuch"),
        ("export --to raw -o notes.txt/out", "notes.txt"),
        ("export --to raw -o notes.txt", "a file has that name"),
    ] {
        assert_eq!(desk.run(line).exits(1).says(why).stdout, "");
        let error = desk.run(&format!("{line} --json")).exits(1).says(why).json();
        assert!(error["error"].as_str().unwrap().contains(why), "{error}");
    }
}

#[test]
fn flags_count_wherever_they_stand_and_the_last_setting_wins() {
    let line =
        "--set seed=5 --json --set sky.hour=1 params --set sky.hour=2 highlands --backend CPU";
    let params = Desk::default().run(line).exits(0).json();
    let value =
        |path| &params.as_array().unwrap().iter().find(|p| p["path"] == path).unwrap()["value"];
    assert_eq!((value("seed"), value("sky.hour")), (&5.into(), &2.0.into()));
}

#[test]
fn help_succeeds_on_stdout() {
    let desk = Desk::default();
    assert!(desk.run("--help").exits(0).stdout.contains("doctor"));
    assert!(desk.run("help render").exits(0).stdout.contains("--set <PATH=VALUE>"));
}

#[test]
fn a_pipe_gets_no_progress() {
    assert_eq!(Desk::default().run(&format!("build {SMALL} --backend cpu")).exits(0).stderr, "");
}

#[test]
fn a_server_with_no_login_session_gets_no_false_alarm_from_its_driver() {
    let desk = Desk::default();
    let mut command = desk.command(&format!("build {SMALL}"));
    let output = command.env_remove("XDG_RUNTIME_DIR").output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn a_closed_pipe_is_no_fault() {
    for (line, status) in
        [("params", 0), ("params --json", 0), ("--help", 0), ("check gone.ron", 1)]
    {
        let (desk, (reader, writer)) = (Desk::default(), std::io::pipe().unwrap());
        drop(reader);
        let ended = desk.command(line).stdout(writer.try_clone().unwrap()).stderr(writer).status();
        assert_eq!(ended.unwrap().code(), Some(status), "{line}");
    }
}
