//! Takes each record to the ranking server, once, whenever that can be reached.

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use crate::content::TEXT;
use crate::net::protocol::Ranking;
use crate::net::{Denial, Invite, Key, Link, Name};
use crate::screens::Shared;

const LOOK_SECONDS: f32 = 0.5;
const RETRY_SECONDS: f32 = 30.0;

#[derive(Clone, PartialEq)]
struct Round {
    server: String,
    name: Name,
    /// Of the records that the server has not answered for.
    ghost_files: Vec<String>,
}

#[derive(Default)]
pub struct Courier {
    /// The last that was tried, and how long ago.
    round: Option<(Round, f32)>,
    answers: Option<Receiver<(String, Result<Ranking, Denial>)>>,
    seconds_unlooked: f32,
    /// Each is told once.
    told: Vec<Denial>,
}

impl Courier {
    pub fn update(shared: &mut Shared, seconds: f32) {
        Self::take_answers(shared);
        let Shared { network, online, records, settings, store, .. } = shared;
        let courier = &mut network.courier;
        courier.round.iter_mut().for_each(|(_, age)| *age += seconds);
        courier.seconds_unlooked += seconds;
        if courier.seconds_unlooked < LOOK_SECONDS
            || courier.answers.is_some()
            || online.ranking_server.is_empty()
        {
            return;
        }
        courier.seconds_unlooked = 0.0;
        let ghost_files = records
            .current()
            .map(|record| record.ghost_file())
            .filter(|file| !online.sent.contains(file))
            .collect();
        let round =
            Round { server: online.ranking_server.clone(), name: Name::new(&settings.name), ghost_files };
        let is_due = courier.round.as_ref().is_none_or(|(last, age)| *last != round || *age > RETRY_SECONDS);
        let (Some(folders), Ok(server)) = (store.folders().cloned(), round.server.parse::<Invite>()) else {
            return;
        };
        if round.ghost_files.is_empty() || !is_due {
            return;
        }
        let was_nameless =
            courier.round.replace((round.clone(), 0.0)).is_some_and(|(last, _)| last.name.is_empty());
        if round.name.is_empty() {
            if !was_nameless {
                shared.warnings.warn(&TEXT.online.rankings, &TEXT.online.needs_a_name);
            }
            return;
        }
        let ((sender, answers), files) = (channel(), store.files());
        courier.answers = Some(answers);
        std::thread::spawn(move || {
            // A new record's ghost may still be on its way to the disk.
            files.flush();
            // A key that could not be kept would take the name with it.
            let link = Link::open(&server, &Key::kept_in(&folders.data).ok()?, round.name, None);
            round.ghost_files.into_iter().try_for_each(|file| {
                let replay = std::fs::read(folders.data.join(&file)).map_err(|_| Denial::NoGhost);
                let answer =
                    link.as_ref().map_err(|&denial| denial).and_then(|link| link.caller.submit(&replay?));
                sender.send((file, answer)).ok()
            })
        });
    }

    fn take_answers(shared: &mut Shared) {
        let (courier, text) = (&mut shared.network.courier, &TEXT.online);
        while let Some(answers) = &courier.answers {
            let (file, answer) = match answers.try_recv() {
                Ok(answered) => answered,
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => return courier.answers = None,
            };
            match &answer {
                Ok(Ranking { own_place, total, .. }) => shared.warnings.notice(
                    &text
                        .ranked
                        .replace("{place}", &own_place.unwrap_or(*total).to_string())
                        .replace("{total}", &total.to_string()),
                ),
                // Being offline, or racing a track of one's own, is nothing to be told about.
                Err(
                    Denial::NoAnswer
                    | Denial::Lost
                    | Denial::Closed
                    | Denial::Busy
                    | Denial::TooFast
                    | Denial::UnknownTrack,
                ) => {}
                Err(denial) if courier.told.contains(denial) => {}
                Err(denial) => {
                    courier.told.push(*denial);
                    shared.warnings.warn(&text.rankings, &denial.to_string());
                }
            }
            let is_settled =
                answer.err().is_none_or(|denial| !denial.is_passing() && denial != Denial::NameTaken);
            if let Some((round, _)) = courier.round.as_ref().filter(|_| is_settled) {
                let server = round.server.clone();
                shared.online.change(move |online| {
                    online.sent.extend((online.ranking_server == server).then(|| file.clone()))
                });
            }
        }
    }
}
