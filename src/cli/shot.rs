//! `paintkart shot`: one frame, through the same code as the window.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use engine::{FRAME_TIME, Mixer};
use sim::{Race, TICK_MS};

use super::{Failure, View, parse_seconds};
use crate::content::{Track, disk};
use crate::maker::folder::framebuffer_png;
use crate::runner::{Driver, Entrant, Field};
use crate::screens::{App, Launch, Plan};

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in or installed track's name, a track folder, a postcard or one image
    track: PathBuf,
    /// The time on the race's clock, with a bot driving the player's kart
    #[arg(long, value_name = "SECONDS", default_value = "0", value_parser = parse_seconds)]
    at: Duration,
    /// How the race is seen
    #[arg(long, value_enum, default_value_t)]
    view: View,
    /// Where to write the picture
    #[arg(short, long, value_name = "FILE.png")]
    output: PathBuf,
    #[command(flatten)]
    own: super::assets::Own,
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    arguments.own.apply()?;
    let track = Arc::new(Track::load(&arguments.track)?);
    super::spare_the_track(&track.source, &arguments.output)?;
    let field = Field::new(track.laps, 7, None, &[Entrant::new(0, Driver::Autopilot(0))]);
    let launch =
        Launch { plan: Some(Plan::new(track, field)), view: Some(arguments.view), ..Launch::default() };
    let mut stage = App::stage(launch, Mixer::silent());
    let mut to_go = arguments.at + Duration::from_millis((Race::COUNTDOWN_TICKS * TICK_MS).into());
    while to_go > FRAME_TIME {
        stage.update(FRAME_TIME);
        to_go -= FRAME_TIME;
    }
    stage.frame(to_go);
    Ok(disk::write(&arguments.output, &framebuffer_png(stage.framebuffer()))?)
}
