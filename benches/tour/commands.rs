//! Every command that ends by itself, from launch to exit.

use std::process::Command;
use std::time::Instant;

use paintkart::content::disk::write_in_folder;

use super::Outcome;
use super::common::map;

/// LAPS and SECONDS are ten times as many for the large input, and the map has ten times the pixels.
const COMMANDS: [&str; 12] = [
    "map list",
    "map new new",
    "map import map.png -o track",
    "map check track",
    "map check track --report report.png",
    "map pack track -o card.png",
    "map unpack card.png -o unpacked",
    "race track --laps LAPS --record race.replay",
    "shot track --view chase --at SECONDS -o shot.png",
    "replay verify race.replay --track track",
    "replay export race.replay --track track --seconds SECONDS -o race.gif",
    "assets export assets",
];

pub fn run() -> Outcome {
    let sizes = [(1300, 1), (4200, 10)];
    let folders = [tempfile::tempdir()?, tempfile::tempdir()?];
    for (folder, (side, times)) in folders.iter().zip(sizes) {
        write_in_folder(&folder.path().join("map.png"), &map(side, 0))?;
        let small = map(400, 0);
        (0..20 * times).try_for_each(|number| {
            write_in_folder(&folder.path().join(format!("paintkart/tracks/{number}.png")), &small)
        })?;
    }
    println!("{:<72}{:>7}{:>7}", "ms", "usual", "large");
    for command in COMMANDS {
        print!("{command:<72}");
        for (folder, (_, times)) in folders.iter().zip(sizes) {
            let line = command
                .replace("LAPS", &(3 * times).to_string())
                .replace("SECONDS", &(6 * times).to_string());
            let (mut paintkart, began) = (Command::new(env!("CARGO_BIN_EXE_paintkart")), Instant::now());
            let output = paintkart
                .args(line.split(' '))
                .current_dir(folder)
                .env("XDG_DATA_HOME", folder.path())
                .output()?;
            if !output.status.success() {
                return Err(format!("{line}: {}", String::from_utf8_lossy(&output.stderr)).into());
            }
            print!("{:>7}", began.elapsed().as_millis());
        }
        println!();
    }
    Ok(())
}
