//! A real sound server, which comes and goes.

use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

use engine::{Bus, FRAME_TIME, FileStream, Mixer, Stage, Stream};

use super::{Script, hear, own_process, peak, wav};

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
fn one_that_comes_late_and_goes_away_gets_the_music_back_at_its_volume() {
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
