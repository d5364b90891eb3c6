//! The samples that kira mixes.

use std::f32::consts::TAU;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use blit::DrawList;
use engine::{Bus, Context, FRAME_TIME, FileStream, Flow, Key, Mixer, Recorder, Sound, Stage, Stream, Voice};
use glam::Vec2;
use paintkart::content::{Class, overrides};
use paintkart::runner::{Driver, Runner};
use paintkart::screens::{App, Launch};
use paintkart::sound::{self, Cue, Listener, RaceSound, SOUNDS};
use sim::{Event, Happening, Race, Surface};

use crate::support::plan;

/// Samples in a frame.
const FRAME: usize = 1920;

/// A quarter of a second of a sine, twice as loud on the left.
const OGG: &[u8] = include_bytes!("fixtures/200-hz.ogg");
const MP3: &[u8] = include_bytes!("fixtures/200-hz.mp3");

type Samples = Vec<[f32; 2]>;

fn record<G: engine::Game>(stage: &mut Stage<G>, recorder: &mut Recorder, frames: u32) -> Samples {
    let mut frame = || {
        stage.update(FRAME_TIME);
        recorder.take(FRAME_TIME)
    };
    (0..frames).flat_map(|_| frame()).collect()
}

/// Runs its function once a frame, with the frame's number.
struct Script<F>(u32, F);

impl<F: FnMut(u32, &mut Mixer)> engine::Game for Script<F> {
    fn update(&mut self, context: &mut Context) -> Flow {
        (self.1)(self.0, context.mixer);
        self.0 += 1;
        Flow::Continue
    }

    fn draw<'a>(&'a self, _: &mut DrawList<'a>) {}
}

fn hear(frames: u32, play: impl FnMut(u32, &mut Mixer)) -> Samples {
    let (mixer, mut recorder) = Mixer::recorded();
    record(&mut Stage::new(Script(0, play), 1, 1, mixer), &mut recorder, frames)
}

fn hear_once(frames: u32, at: u32, play: impl Fn(&mut Mixer)) -> Samples {
    hear(frames, |frame, mixer| {
        if frame == at {
            play(mixer);
        }
    })
}

fn loudness(samples: &[[f32; 2]], channel: usize) -> f32 {
    (samples.iter().map(|sample| sample[channel].powi(2)).sum::<f32>() / samples.len() as f32).sqrt()
}

fn peak(samples: &[[f32; 2]]) -> f32 {
    samples.as_flattened().iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// The strongest whole frequency in a range, on the left.
fn pitch(samples: &[[f32; 2]], range: std::ops::Range<u32>) -> f32 {
    let strength = |hz: u32| {
        let turn = Vec2::from_angle(TAU * hz as f32 / Recorder::SAMPLE_RATE as f32);
        samples.iter().fold(Vec2::ZERO, |sum, sample| turn.rotate(sum) + Vec2::X * sample[0]).length()
    };
    range.map(|hz| (hz as f32, strength(hz))).max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().0
}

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

fn wav(channels: u16, sample_rate: u32, seconds: f32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let spec = hound::WavSpec {
        channels,
        sample_rate,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut wav = hound::WavWriter::new(&mut bytes, spec).unwrap();
    for at in 0..(seconds * sample_rate as f32) as u32 {
        let sample = 10_000.0 * (TAU * 200.0 * at as f32 / sample_rate as f32).sin();
        (0..channels).for_each(|_| wav.write_sample(sample as i16).unwrap());
    }
    wav.finalize().unwrap();
    bytes.into_inner()
}

/// For a test that changes the whole process: runs it again in a new one, and gives that one a folder, which is
/// also its home and holds the only sound server that it can reach.
fn own_process() -> Option<PathBuf> {
    if let Some(folder) = env::var_os("SOUND_TEST_FOLDER") {
        return Some(folder.into());
    }
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new(env::current_exe().unwrap())
        .args([thread::current().name().unwrap(), "--exact", "--include-ignored", "--nocapture"])
        .envs(["SOUND_TEST_FOLDER", "HOME", "XDG_RUNTIME_DIR"].map(|name| (name, folder.path())))
        .env("ALSA_CONFIG_PATH", folder.path().join("alsa.conf"))
        .env("PULSE_SERVER", format!("unix:{}/pulse.sock", folder.path().display()))
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && said.contains("1 passed"), "{said}");
    None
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

#[test]
fn exported_sounds_are_listed_small_and_free_of_clicks_at_their_ends() {
    let folder = tempfile::tempdir().unwrap();
    let (kept, page) = (folder.path().join("music/menu.wav"), include_str!("../../docs/sound.md"));
    fs::create_dir(kept.parent().unwrap()).unwrap();
    fs::write(&kept, "mine").unwrap();
    sound::export(folder.path()).unwrap();
    assert_eq!(fs::read(&kept).unwrap(), b"mine");
    assert_eq!(kept.parent().unwrap().read_dir().unwrap().count(), 7);
    assert!(sound::export(&kept).unwrap_err().file.starts_with(&kept));

    let mut frames = 0;
    for file in folder.path().join("sounds").read_dir().unwrap().map(|file| file.unwrap().path()) {
        let name = file.file_stem().unwrap().to_str().unwrap();
        let samples: Vec<i32> =
            hound::WavReader::open(&file).unwrap().samples().map(Result::unwrap).collect();
        let ends = [&samples[samples.len() - 2..], &samples[..2]].concat();
        let jolt =
            |around: &[i32]| around.windows(3).map(|three| (three[0] - 2 * three[1] + three[2]).abs()).max();
        assert!(jolt(&ends) <= jolt(&samples), "{name} clicks at its seam");
        if !name.starts_with("engine-") && !name.starts_with("tyres-") {
            assert_eq!((ends[1], ends[2]), (0, 0), "{name}");
            assert!(page.contains(&format!("`{name}`")), "{name} is not in docs/sound.md");
        }
        frames += samples.len();
    }
    assert!((4 << 20..6 << 20).contains(&(frames * size_of::<[f32; 2]>())), "{frames} frames");
}

#[test]
fn files_of_any_kind_rate_and_channel_count_play_in_tune() {
    for bytes in [OGG.to_vec(), MP3.to_vec(), wav(1, 8000, 0.25), wav(2, 192_000, 0.25), wav(6, 44_100, 0.25)]
    {
        let sound = Sound::decode(bytes.clone(), 1).unwrap();
        let samples = hear_once(7, 0, |mixer| mixer.play(&sound, Voice::default()));
        assert_eq!(pitch(&samples, 100..400), 200.0);
        assert!(loudness(&samples, 1) > 0.1);

        let mut stream = FileStream::new(bytes, 1).unwrap();
        let rate = stream.sample_rate() as usize;
        let second: Samples = (0..rate).map(|_| stream.next_frame()).collect();
        assert!(second.chunks_exact(rate / 100).all(|chunk| loudness(chunk, 0) > 0.1), "the loop has a gap");
    }
}

#[test]
fn bad_files_are_refused_with_a_cause() {
    let whole = wav(1, 8000, 0.5);
    for (bytes, cause) in [
        (Vec::new(), "it is empty"),
        (b"some words".repeat(50), "it is not OGG"),
        (whole[..3000].to_vec(), "cut short"),
        (wav(1, 8000, 0.0), "no sound"),
        (wav(1, 8000, 2.5), "over the limit of 2 seconds"),
        (wav(1, 500, 1.0), "sample rate"),
    ] {
        for refusal in [Sound::decode(bytes.clone(), 2).err(), FileStream::new(bytes, 2).err()] {
            assert!(refusal.as_ref().is_some_and(|refusal| refusal.contains(cause)), "{cause}: {refusal:?}");
        }
    }

    let (mut random, mut refused) = (fastrand::Rng::with_seed(1), 0);
    for whole in [OGG, MP3, &whole].repeat(60) {
        let mut bytes = whole.to_vec();
        for reach in [48, 400, whole.len()] {
            bytes[random.usize(..reach)] = random.u8(..);
        }
        refused += usize::from(Sound::decode(bytes, 2).is_err());
    }
    assert!(refused > 30, "{refused}");
}

#[test]
fn a_players_files_take_the_place_of_sounds_and_tunes() {
    let Some(folder) = own_process() else { return };
    for (name, bytes) in
        [("sounds/Boost.wav", OGG), ("sounds/go.mp3", b""), ("music/snow.ogg", &wav(2, 44_100, 0.5))]
    {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), bytes).unwrap();
    }
    overrides::use_folder(&folder, &paintkart::sound::names()).unwrap();
    let once = |cue| hear_once(7, 0, |mixer| sound::play(mixer, cue));
    assert_eq!(pitch(&once(Cue::Boost), 100..400), 200.0);
    assert_eq!(pitch(&once(Cue::Go), 700..1000), 880.0);
    assert_eq!(pitch(&hear(30, |_, mixer| sound::music(mixer, "snow", 1.0)), 100..400), 200.0);
    let warnings: Vec<String> = overrides::warnings(0).iter().map(ToString::to_string).collect();
    assert!(matches!(&warnings[..], [only] if only.ends_with("go.mp3: it is empty")), "{warnings:?}");
}

/// Ends when it is dropped.
struct Process(Child);

impl Process {
    fn start(command: &mut Command) -> Self {
        Self(command.stderr(Stdio::null()).spawn().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).ok();
    }
}

fn pulse_audio(folder: &Path) -> Process {
    let socket =
        format!("module-native-protocol-unix socket={}/pulse.sock auth-anonymous=1", folder.display());
    let sink = "module-null-sink sink_name=heard rate=48000 format=float32le norewinds=1";
    let options = ["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no", "--disable-shm"];
    Process::start(Command::new("pulseaudio").args(options).args(["-L", sink, "-L", &socket]))
}

#[test]
#[ignore = "needs PulseAudio and ALSA's plug-in for it"]
fn device_that_comes_late_and_goes_away_gets_the_music_back_at_its_volume() {
    let Some(folder) = own_process() else { return };
    fs::write(folder.join("alsa.conf"), "pcm.!default { type pulse }").unwrap();
    let tone = |_: &str| Box::new(FileStream::new(wav(1, 8000, 1.0), 1).unwrap()) as Box<dyn Stream>;
    let full = peak(&hear(10, |_, mixer| mixer.music("tone", 1.0, tone)));
    let play = |_, mixer: &mut Mixer| mixer.music("tone", 1.0, tone);
    let mut stage = Stage::new(Script(0, play), 1, 1, Mixer::open());
    stage.mixer.set_volume(Bus::Music, 0.5);
    let mut run_until = |what: &str, is_done: &dyn Fn(&Mixer, u32) -> bool| {
        let began = Instant::now();
        for frame in (0..).take_while(|_| began.elapsed() < Duration::from_secs(40)) {
            stage.update(FRAME_TIME);
            if is_done(&stage.mixer, frame) {
                return;
            }
            thread::sleep(FRAME_TIME);
        }
        panic!("{what} never came");
    };

    for round in 0..3 {
        run_until("a long silence", &|mixer, frame| mixer.is_silent() && frame > 60);
        let _server = pulse_audio(&folder);
        run_until("the device", &|mixer, _| !mixer.is_silent());
        let heard = folder.join(format!("heard-{round}"));
        let options = [
            "-d",
            "heard.monitor",
            "--format=float32le",
            "--rate=48000",
            "--channels=2",
            "--latency-msec=50",
        ];
        let _recorder =
            Process::start(Command::new("parec").args(options).stdout(fs::File::create(&heard).unwrap()));
        run_until("the music", &|_, _| {
            let bytes = fs::read(&heard).unwrap();
            let samples = bytes.as_chunks().0.iter().map(|&sample| f32::from_le_bytes(sample).abs());
            let (sounding, peak) =
                (samples.clone().filter(|&sample| sample > 0.01), samples.fold(0.0, f32::max));
            sounding.count() > 48_000 && (peak / full - 0.25).abs() < 0.02
        });
    }
}
