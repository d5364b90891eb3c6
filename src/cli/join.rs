//! `paintkart join`: into a server's room, in the window or as a bot.

use std::io::Write;
use std::sync::atomic::Ordering;
use std::time::Instant;

use sim::Bot;

use super::{Failure, parse_line, results, say};
use crate::content::{Folders, TEXT};
use crate::net::protocol::{Choice, Entry, FRAME};
use crate::net::{Denial, Invite, Key, Label, Name, Prediction, Session, Turn};
use crate::runner::BEST_SKILL;

#[derive(clap::Args)]
pub struct Arguments {
    /// As the host or the server gave it
    invite: String,
    /// What the others see [default: as in the settings]
    #[arg(long, value_parser = parse_line::<{ Name::MOST }>)]
    name: Option<Name>,
    /// A room other than the main one. It is made if it is not there
    #[arg(long, value_parser = parse_line::<{ Label::MOST }>)]
    room: Option<Label>,
    /// The room's, or the one to give a new room
    #[arg(long, env = "PAINTKART_PASSWORD", hide_env_values = true, value_parser = parse_line::<{ Label::MOST }>)]
    password: Option<Label>,
    /// Come as a spectator
    #[arg(long)]
    watch: bool,
    /// With no window: the autopilot gets ready, drives one race, prints the result and leaves
    #[arg(long)]
    headless: bool,
    /// Print JSON
    #[arg(long, requires = "headless")]
    json: bool,
    #[cfg(feature = "desktop")]
    #[command(flatten)]
    window: super::play::WindowArguments,
}

pub fn run(arguments: Arguments, launched: Instant, out: &mut impl Write) -> Result<(), Failure> {
    let invite: Invite = arguments
        .invite
        .parse()
        .map_err(|denial| Failure::Other(format!("{}: {denial}", arguments.invite)))?;
    let entry = Entry {
        room: arguments.room.unwrap_or_default(),
        password: arguments.password.unwrap_or_default(),
        choice: Choice { watches: arguments.watch, is_ready: arguments.headless, ..Choice::default() },
    };
    let name = arguments.name.filter(|name| !name.is_empty());
    if !arguments.headless {
        #[cfg(feature = "desktop")]
        return super::play::join(invite, name, entry, arguments.window, launched);
        #[cfg(not(feature = "desktop"))]
        return Err((launched, Failure::Other("this build has no window: give --headless".into())).1);
    }
    let refused = |denial: Denial| Failure::Other(format!("{}:{}: {denial}", invite.host, invite.port));
    let (key, name) = (
        Key::of_player(Folders::of_user().as_ref()),
        name.unwrap_or_else(|| Name::new(&TEXT.online.nameless)),
    );
    let mut session = Session::join(invite.clone(), &key, name, entry, None).map_err(refused)?;
    let interrupted = super::catch_interrupts();
    // Leaving properly frees its place at once.
    let nap = |time| {
        std::thread::sleep(time);
        if interrupted.load(Ordering::Relaxed) {
            Err(Failure::Other("it left before the race was over".into()))
        } else {
            Ok(())
        }
    };
    say("joined, and waiting for a race");
    let (start, track) = loop {
        match session.poll().map_err(refused)? {
            Some(Turn::Race(start, track)) if start.own_kart.is_some() || arguments.watch => {
                break (start, track);
            }
            _ => nap(FRAME)?,
        }
    };
    say(format!("racing {}", start.track.name));

    let mut race = Prediction::new(&start, track.course.clone());
    let skill = race.shown.race.setup.tuning.skills[BEST_SKILL - 1];
    let (mut bot, mut last) =
        (start.own_kart.map(|kart| Bot::new(kart, skill, start.field.seed)), Instant::now());
    loop {
        nap(FRAME.saturating_sub(last.elapsed()))?;
        let elapsed = std::mem::replace(&mut last, Instant::now()).elapsed();
        let input = bot.as_mut().map(|bot| bot.think(&race.shown.race, &track.course));
        let polled = session.poll();
        // A server that closes as the race ends has still given its result.
        if session.drive(&mut race, elapsed, input).map_err(refused)? {
            return results::print(out, &track, &race.confirmed, &start.names, arguments.json);
        }
        polled.map_err(refused)?;
    }
}
