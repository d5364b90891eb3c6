//! Engines, tyres, cues and music, as they are mixed.

use engine::{Bus, Key, Mixer, Sound, Voice};
use glam::Vec2;
use paintkart::content::Class;
use paintkart::runner::{Driver, Runner};
use paintkart::screens::{App, Launch};
use paintkart::sound::{self, Cue, Listener, RaceSound, SOUNDS};
use sim::{Event, Happening, Race, Surface};

use super::{FRAME, Samples, hear, hear_once, loudness, peak, pitch, record};
use crate::support::plan;

fn minus(both: &[[f32; 2]], one: &[[f32; 2]]) -> Samples {
    both.iter().zip(one).map(|(both, one)| [both[0] - one[0], both[1] - one[1]]).collect()
}

fn from_above(kart: usize) -> Listener {
    Listener { kart, right: Vec2::X }
}

/// Under way, with every kart at rest and out of the others' earshot.
fn scattered(karts: usize) -> Race {
    let plan = plan("meadow-run", karts - 1, Driver::Human(0));
    let mut race = Runner::new(plan.track.course.clone(), plan.field).race;
    race.tick = Race::COUNTDOWN_TICKS;
    for (index, kart) in race.karts.iter_mut().enumerate() {
        (kart.pose.position, kart.pose.facing) = (Vec2::X * 5000.0 * index as f32, Vec2::X);
    }
    race
}

/// Half a second of a race that stands still, once its engines have settled.
fn hear_race(race: &Race, class: Class, listeners: &[Listener], muted: Bus) -> Samples {
    let mut sound = RaceSound::new(race.karts.iter().map(|_| class));
    let frame = |_, mixer: &mut Mixer| {
        mixer.set_volume(muted, 0.0);
        sound.update(race, &[], listeners.iter().copied(), 0.04, mixer);
    };
    hear(30, frame).split_off(18 * FRAME)
}

#[test]
fn each_class_has_its_own_pitch_which_follows_the_revs() {
    for (class, idle_hz, top_hz) in
        [(Class::Light, 62, 235), (Class::Medium, 46, 172), (Class::Heavy, 42, 132)]
    {
        let mut race = scattered(1);
        for (pace, hz) in [(0.0, idle_hz), (1.0, top_hz)] {
            (race.karts[0].velocity, race.karts[0].throttle) = (Vec2::X * 300.0 * pace, pace);
            let heard =
                pitch(&hear_race(&race, class, &[from_above(0)], Bus::Effects), hz * 3 / 4..hz * 4 / 3);
            assert!((heard - hz as f32).abs() <= 2.0, "{class:?} at pace {pace} is at {heard} Hz");
        }
    }
}

#[test]
fn a_rev_sweep_has_no_gap_and_is_louder_on_load() {
    for class in [Class::Light, Class::Medium, Class::Heavy] {
        let (mut race, mut sound) = (scattered(1), RaceSound::new([class]));
        let samples = hear(200, |frame, mixer| {
            race.karts[0].velocity = Vec2::X * 3.0 * frame.min(200 - frame) as f32;
            race.karts[0].throttle = (frame < 100).into();
            sound.update(&race, &[], [from_above(0)], 0.04, mixer);
        });
        let levels: Vec<f32> = samples.chunks(4 * FRAME).map(|chunk| loudness(chunk, 0)).collect();
        assert!(levels.iter().all(|level| (0.02..0.14).contains(level)), "{class:?}: {levels:?}");
        assert!(levels[15] > 1.2 * levels[34], "{class:?}: {levels:?}");
    }
}

#[test]
fn rivals_are_panned_faded_and_shifted_by_their_approach() {
    let rival = |offset: Vec2, velocity: Vec2, right: Vec2| {
        let (mut race, listeners) = (scattered(2), [Listener { kart: 0, right }]);
        let alone = hear_race(&race, Class::Light, &listeners, Bus::Effects);
        (race.karts[1].pose.position, race.karts[1].velocity) = (offset, velocity);
        minus(&hear_race(&race, Class::Light, &listeners, Bus::Effects), &alone)
    };
    let sides = |offset, right| {
        let samples = rival(offset, Vec2::ZERO, right);
        [0, 1].map(|channel| loudness(&samples, channel))
    };
    let (left, right) = (sides(Vec2::NEG_X * 200.0, Vec2::X), sides(Vec2::NEG_X * 200.0, Vec2::NEG_X));
    assert!(left[0] > 1.5 * left[1] && right[1] > 1.5 * right[0], "{left:?} {right:?}");
    let (near, far) = (sides(Vec2::Y * 40.0, Vec2::X), sides(Vec2::Y * 300.0, Vec2::X));
    assert!(near[0] > 3.0 * far[0] && far[0] > 0.0, "{near:?} {far:?}");

    let [coming, going] =
        [-100.0, 100.0].map(|x| pitch(&rival(Vec2::X * x, Vec2::X * 220.0, Vec2::X), 120..250));
    assert!((coming / going - 1.5).abs() < 0.03, "{coming} Hz, then {going} Hz");
}

#[test]
fn every_player_of_a_split_screen_is_heard() {
    let (mut race, listeners) = (scattered(4), [0, 1, 2, 3].map(from_above));
    assert_eq!(peak(&hear_race(&race, Class::Light, &listeners, Bus::Engines)), 0.0);
    (race.karts[3].surface, race.karts[3].velocity) = (Surface::Sand, Vec2::X * 150.0);
    assert!(peak(&hear_race(&race, Class::Light, &listeners, Bus::Engines)) > 0.05);
    assert_eq!(peak(&hear_race(&race, Class::Light, &listeners[..3], Bus::Engines)), 0.0);
}

#[test]
fn each_surface_has_its_own_tyre_sound() {
    let on = |surface, velocity| {
        let mut race = scattered(1);
        (race.karts[0].surface, race.karts[0].velocity, race.karts[0].upper) = (surface, velocity, true);
        hear_race(&race, Class::Light, &[from_above(0)], Bus::Engines)
    };
    assert_eq!(peak(&on(Surface::Road, Vec2::X * 200.0)), 0.0);
    let rough = [Surface::Grass, Surface::Sand, Surface::Mud, Surface::Ice, Surface::Bridge];
    let mut heard = rough.map(|surface| on(surface, Vec2::X * 200.0)).to_vec();
    heard.push(on(Surface::Road, Vec2::Y * 200.0));
    for (index, samples) in heard.iter().enumerate() {
        assert!(loudness(samples, 0) > 0.01);
        assert!(
            heard[..index]
                .iter()
                .all(|other| loudness(&minus(samples, other), 0) > 0.8 * loudness(samples, 0))
        );
    }
}

#[test]
fn laps_and_finishes_get_their_own_cues_and_the_music_makes_way() {
    for (happening, own_laps, rival_ms, cue) in [
        (Happening::Lap, 1, 0, Cue::Lap),
        (Happening::Lap, 2, 0, Cue::LastLap),
        (Happening::Finished, 3, 9001, Cue::Win),
        (Happening::Finished, 3, 8999, Cue::Finish),
    ] {
        let (mut race, mut sound) = (scattered(2), RaceSound::new([Class::Light; 2]));
        (race.karts[0].lap_ends_ms, race.karts[0].finished) = (vec![9000; own_laps], own_laps == 3);
        (race.karts[1].lap_ends_ms, race.karts[1].finished) = (vec![rival_ms], rival_ms > 0);
        let heard = hear(70, |frame, mixer| {
            mixer.set_volume(Bus::Engines, 0.0);
            let event = (frame == 5).then_some(Event::Kart(0, happening));
            sound.update(&race, event.as_slice(), [from_above(0)], 0.04, mixer);
            sound.music("volcano", mixer);
        });
        let alone = hear_once(70, 5, |mixer| sound::play(mixer, cue));
        let music = minus(&heard, &alone);
        assert_eq!(peak(&music[8 * FRAME..25 * FRAME]) < 1e-4, cue != Cue::Lap, "{cue:?}");
        assert!(peak(&music[60 * FRAME..]) > 0.1, "{cue:?}");
    }
}

#[test]
fn a_pause_silences_the_race_but_not_its_menu() {
    let (mixer, mut recorder) = Mixer::recorded();
    let mut stage = App::stage(
        Launch { plan: Some(plan("meadow-run", 3, Driver::Human(0))), ..Launch::default() },
        mixer,
    );
    // The start's long beep is still ringing.
    assert!(peak(&record(&mut stage, &mut recorder, 77)[76 * FRAME..]) > 0.3);
    stage.input.keys.press(Key::Escape);
    assert_eq!(peak(&record(&mut stage, &mut recorder, 12)[6 * FRAME..]), 0.0);
    stage.input.keys.press(Key::Down);
    assert!(peak(&record(&mut stage, &mut recorder, 3)) > 0.1);
}

#[test]
fn music_resumes_in_place_and_crossfades() {
    let tune = |name_at: fn(u32) -> Option<&'static str>| {
        hear(70, |frame, mixer| name_at(frame).into_iter().for_each(|name| sound::music(mixer, name, 1.0)))
    };
    let (straight, paused) =
        (tune(|_| Some("city")), tune(|frame| (!(20..40).contains(&frame)).then_some("city")));
    assert_eq!(peak(&paused[22 * FRAME..40 * FRAME]), 0.0);
    let resumed = &paused[45 * FRAME..46 * FRAME];
    let mut nearby = straight[25 * FRAME..28 * FRAME].windows(FRAME);
    assert!(nearby.any(|window| window.iter().zip(resumed).all(|(a, b)| (a[0] - b[0]).abs() < 1e-3)));

    let changed = tune(|frame| Some(if frame < 20 { "city" } else { "snow" }));
    let second = tune(|frame| (frame >= 20).then_some("snow"));
    let first_frame = 20 * FRAME..21 * FRAME;
    assert!(peak(&minus(&changed, &straight)[first_frame.clone()]) < 0.3 * peak(&straight[first_frame]));
    assert!(peak(&minus(&changed, &second)[37 * FRAME..]) < 0.02);
    assert_eq!(tune(|_| Some("a theme with no tune")), tune(|_| Some("meadow")));
}

#[test]
fn each_volume_turns_down_its_own_bus() {
    let sound = SOUNDS.cue(Cue::Go);
    let level = |playing: Bus, turned: Bus, volume: f32| {
        let samples = hear(12, |_, mixer| {
            mixer.set_volume(turned, volume);
            match playing {
                Bus::Music => sound::music(mixer, "menu", 1.0),
                bus => mixer.sustain(bus, 0, sound, Voice { gain: 0.5, ..Voice::default() }),
            }
        });
        loudness(&samples[3 * FRAME..], 0)
    };
    let buses = [Bus::Music, Bus::Effects, Bus::Engines];
    for (playing, turned) in buses.into_iter().flat_map(|playing| buses.map(|turned| (playing, turned))) {
        let shares =
            [0.5, 0.0, f32::NAN].map(|volume| level(playing, turned, volume) / level(playing, turned, 1.0));
        let expected = if playing == turned { [0.25, 0.0, 0.0] } else { [1.0; 3] };
        assert!(
            shares.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-3),
            "{playing:?} {turned:?} {shares:?}"
        );
    }
}

#[test]
fn the_menus_play_their_tune_at_the_volume_in_the_settings() {
    let (mixer, mut recorder) = Mixer::recorded();
    let mut stage = App::stage(Launch::default(), mixer);
    assert!(peak(&record(&mut stage, &mut recorder, 10)) > 0.1);
    stage.game.shared.settings.change(|settings| settings.volumes.music = 0);
    assert_eq!(peak(&record(&mut stage, &mut recorder, 10)[3 * FRAME..]), 0.0);
}

#[test]
fn one_shots_overlap_without_cutting_each_other_off() {
    let quiet = Voice { gain: 0.2, ..Voice::default() };
    let cues = [
        (0, SOUNDS.cue(Cue::Bump)),
        (1, SOUNDS.cue(Cue::Bump)),
        (1, SOUNDS.cue(Cue::MenuMove)),
        (2, SOUNDS.cue(Cue::MenuMove)),
    ];
    let play = |cues: &[(u32, &Sound)]| {
        hear(10, |frame, mixer| {
            cues.iter().filter(|cue| cue.0 == frame).for_each(|cue| mixer.play(cue.1, quiet))
        })
    };
    let apart: Vec<Samples> = cues.iter().map(|&cue| play(&[cue])).collect();
    assert!(apart.iter().all(|alone| peak(alone) > 0.1));
    for (at, together) in play(&cues).iter().enumerate() {
        assert!((together[0] - apart.iter().map(|alone| alone[at][0]).sum::<f32>()).abs() < 1e-4);
    }
}

#[test]
fn sixteen_karts_with_music_and_a_pile_up_never_clip() {
    let (mixer, mut recorder) = Mixer::recorded();
    let mut stage = App::stage(
        Launch { plan: Some(plan("clover-cross", 15, Driver::Autopilot(0))), ..Launch::default() },
        mixer,
    );
    let race = record(&mut stage, &mut recorder, 400);
    let pile_up =
        hear(40, |_, mixer| (0..50).for_each(|_| mixer.play(SOUNDS.cue(Cue::Wall), Voice::default())));
    for samples in [race, pile_up] {
        assert!((0.2..0.95).contains(&peak(&samples)), "{}", peak(&samples));
    }
}

#[test]
fn a_nan_does_not_silence_the_mixer() {
    let samples = hear(20, |frame, mixer| {
        let value = if frame == 5 { f32::NAN } else { 0.5 };
        mixer.sustain(Bus::Engines, 0, SOUNDS.cue(Cue::Go), Voice { gain: value, rate: value, pan: value });
    });
    assert!(loudness(&samples[30_000..], 1) > 0.05);
}
