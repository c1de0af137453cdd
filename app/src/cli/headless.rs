//! Keeps a driver's false alarm off stderr on servers and in containers.

use std::env;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

/// Turns off the Vulkan layer with which Mesa puts the screen's adapter first.
const SWITCH: &str = "NODEVICE_SELECT";

/// With no login session, that layer prints "error: XDG_RUNTIME_DIR is invalid" and carries on.
/// Only the environment turns it off, and changing a process's own is `unsafe`, so this starts
/// the program again in its place. If it cannot, it returns.
pub fn quieten_mesa() {
    let reasons_to_stay = [SWITCH, "XDG_RUNTIME_DIR", "MESA_VK_DEVICE_SELECT", "DRI_PRIME"];
    if reasons_to_stay.iter().any(|name| env::var_os(name).is_some()) {
        return;
    }
    let mut words = env::args_os();
    // Under a loader or an emulator, the running program is not the one that was named.
    if let (Ok(program), Some(name)) = (env::current_exe(), words.next())
        && program.file_name() == Path::new(&name).file_name()
    {
        _ = Command::new(program).arg0(name).args(words).env(SWITCH, "1").exec();
    }
}
