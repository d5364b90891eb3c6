//! `paintkart` and `paintkart play`: the game in a window.

use std::path::PathBuf;
use std::sync::mpsc::channel;
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant, SystemTime};

use engine::Mixer;
use engine::window::{Display, Options, PresenterKind, Stats};
use serde::Serialize;

use super::{Failure, View, count_parser, laps_parser, parse_seconds, print_json, say};
use crate::art::ART;
use crate::content::disk::Output;
use crate::content::{Refusal, TEXT, Track};
use crate::net::protocol::Entry;
use crate::net::{Invite, Name};
use crate::replay::Replay;
use crate::runner::{Driver, Entrant, Field};
use crate::screens::{App, Launch, Next, Plan};
use crate::sound::SOUNDS;
use crate::store::Store;

#[derive(clap::Args)]
pub struct Arguments {
    /// A built-in or installed track's name, a track folder, a postcard or one image
    track: PathBuf,
    /// How many rivals; 0 drives alone
    #[arg(long, default_value_t = 7, value_parser = count_parser(0..=sim::MAX_KARTS - 1))]
    bots: usize,
    /// How many laps [default: the track's own, usually 3]
    #[arg(long, value_parser = laps_parser())]
    laps: Option<u32>,
    /// How well the rivals drive, from 1 to 5 [default: a mixture]
    #[arg(long, value_parser = count_parser(1..=5))]
    skill: Option<usize>,
    /// How the race is seen [default: as in the settings]
    #[arg(long, value_enum)]
    view: Option<View>,
    /// Let a bot drive your kart, and never pause for focus
    #[arg(long)]
    autopilot: bool,
    /// Race without items
    #[arg(long)]
    no_items: bool,
    /// Save the race as a replay here, as well as among the game's own
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    #[command(flatten)]
    window: WindowArguments,
}

#[derive(clap::Args)]
pub struct WindowArguments {
    /// How frames reach the screen [default: pixels on a real GPU, otherwise software]
    #[arg(long, value_enum)]
    presenter: Option<Presenter>,
    /// Close the window after this much wall time
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    quit_after: Option<Duration>,
    /// On closing, write frame timings to this file as JSON
    #[arg(long, value_name = "FILE")]
    stats: Option<PathBuf>,
    #[command(flatten)]
    own: super::assets::Own,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Presenter {
    Pixels,
    Software,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    stats: Stats,
    /// How often the track was read again while it was driven, and could be raced.
    reloads: u32,
}

pub fn title(dropped: Option<PathBuf>, window: WindowArguments, launched: Instant) -> Result<(), Failure> {
    warm_up(&window)?;
    let mut launch = Launch::default();
    if let Some(file) = dropped {
        launch.first = Some(Box::new(|shared| Next::dropped(file, shared)));
    }
    open(launch, window, launched)
}

pub fn paint(folder: PathBuf, window: WindowArguments, launched: Instant) -> Result<(), Failure> {
    if folder.is_file() {
        return Err(Refusal::new(
            &folder,
            "the studio paints a folder: make one with `paintkart map import` or `map unpack`",
        )
        .into());
    }
    warm_up(&window)?;
    open(
        Launch { first: Some(Box::new(|_| Next::studio(|| Ok(folder)))), ..Launch::default() },
        window,
        launched,
    )
}

pub fn join(
    invite: Invite,
    name: Option<Name>,
    entry: Entry,
    window: WindowArguments,
    launched: Instant,
) -> Result<(), Failure> {
    warm_up(&window)?;
    open(
        Launch {
            first: Some(Box::new(|shared| Next::join(invite, name, entry, shared))),
            ..Launch::default()
        },
        window,
        launched,
    )
}

pub fn run(arguments: Arguments, launched: Instant) -> Result<(), Failure> {
    warm_up(&arguments.window)?;
    let track = Arc::new(Track::load(&arguments.track)?);
    super::spare_all_but_the_ghost(
        &track.source,
        arguments.window.stats.as_deref(),
        arguments.record.as_deref(),
    )?;
    if let Some(path) = &arguments.record {
        // Tried now, so that a bad path is refused before the race and not after it.
        Output::open(path).map_err(|error| Refusal::new(path, error))?;
    }
    let player = Entrant::new(0, if arguments.autopilot { Driver::Autopilot(0) } else { Driver::Human(0) });
    let field = Field::new(arguments.laps.unwrap_or(track.laps), arguments.bots, arguments.skill, &[player]);
    let plan = Plan::new(track, Field { seed: fresh_seed(), items: !arguments.no_items, ..field });
    let (recorder, replays) = channel::<Replay>();
    // The file is written as each race ends or is left, so it holds the last.
    let saver = arguments.record.map(|path| {
        std::thread::spawn(move || replays.into_iter().try_for_each(|replay| replay.save(&path)))
    });
    open(
        Launch { plan: Some(plan), view: arguments.view, recorder: Some(recorder), ..Launch::default() },
        arguments.window,
        launched,
    )?;
    Ok(saver.map_or(Ok(()), |saver| saver.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))?)
}

/// Art and sounds are made on another thread while the track loads and the window opens.
fn warm_up(window: &WindowArguments) -> Result<(), Refusal> {
    engine::return_freed_memory();
    engine::join_the_workers();
    window.own.apply()?;
    std::thread::spawn(|| (LazyLock::force(&ART), LazyLock::force(&SOUNDS)));
    Ok(())
}

fn fresh_seed() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_nanos() as u64)
}

fn open(launch: Launch, window: WindowArguments, launched: Instant) -> Result<(), Failure> {
    let display = Display::open()?;
    // Opened now, so that a bad path is refused before the race and not after it.
    let create = |path: &PathBuf| Output::open(path).map_err(|error| Refusal::new(path, error));
    let stats_file = window.stats.as_ref().map(create).transpose()?;
    let mixer = Mixer::open();
    let is_silent = mixer.is_silent();
    let mut stage = App::stage(
        Launch { store: Store::of_user(), seed: fresh_seed(), reaches_the_lan: true, ..launch },
        mixer,
    );
    if is_silent {
        say("no sound device was found, so the game will be silent");
        stage.game.shared.warnings.notice(&TEXT.warnings.no_sound);
    }
    let options = Options {
        title: "Paintkart".into(),
        presenter: window.presenter.map(|presenter| match presenter {
            Presenter::Pixels => PresenterKind::Pixels,
            Presenter::Software => PresenterKind::Software,
        }),
        launched,
        quit_after: window.quit_after,
        interrupted: super::catch_interrupts(),
        measure: stats_file.is_some(),
    };
    let (stats, reloads) = (display.run(&mut stage, options)?, stage.game.shared.reloads);
    if let Some((mut file, path)) = stats_file.zip(window.stats) {
        print_json(&mut file, &Report { stats, reloads })?;
        file.finish().map_err(|error| Refusal::new(&path, error))?;
    }
    Ok(())
}
