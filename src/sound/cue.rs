//! The sounds that play once: each one's name in `assets/sounds/cues.toml`, and its place in the mix.

use engine::{Mixer, Voice};

use super::SOUNDS;

/// Declares the enum and its table together, so that they cannot fall out of step.
macro_rules! cues {
    ($($cue:ident $name:literal $gain:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Cue {
            $($cue,)*
        }

        impl Cue {
            /// Each with its name and gain.
            pub const ALL: &[(Self, &str, f32)] = &[$((Self::$cue, $name, $gain),)*];
        }
    };
}

cues! {
    MenuMove "menu-move" 0.2,
    MenuChoose "menu-choose" 0.3,
    MenuBack "menu-back" 0.25,
    MenuAdjust "menu-adjust" 0.25,
    MenuRefuse "menu-refuse" 0.3,
    Count "count" 0.35,
    Go "go" 0.45,
    Lap "lap" 0.45,
    LastLap "last-lap" 0.55,
    Win "win" 0.6,
    Finish "finish" 0.55,
    Warning "warning" 0.35,
    Rescue "rescue" 0.25,
    Wall "wall" 0.7,
    Bump "bump" 0.6,
    Boost "boost" 0.55,
    Splash "splash" 0.6,
    Jump "jump" 0.35,
    Land "land" 0.5,
    Drift "drift" 0.25,
    DriftTier1 "drift-1" 0.3,
    DriftTier2 "drift-2" 0.33,
    DriftTier3 "drift-3" 0.36,
    Slipstream "slipstream" 0.35,
    ItemBox "item-box" 0.4,
    Roulette "roulette" 0.18,
    ItemReady "item-ready" 0.4,
    Rocket "rocket" 0.55,
    RocketWarning "rocket-warning" 0.18,
    Shot "shot" 0.4,
    Bounce "bounce" 0.3,
    Mine "mine" 0.45,
    Explosion "explosion" 0.75,
    SpinOut "spin-out" 0.35,
    Shield "shield" 0.4,
    ShieldBlock "shield-block" 0.5,
    Comet "comet" 0.5,
    Freeze "freeze" 0.35,
    Trail "trail" 0.4,
    Eliminated "eliminated" 0.5,
    Record "record" 0.5,
    Trophy "trophy" 0.6,
}

impl Cue {
    pub(super) fn gain(self) -> f32 {
        Self::ALL[self as usize].2
    }

    /// A little tune in a key of its own, which the music makes way for.
    pub(super) fn is_fanfare(self) -> bool {
        matches!(self, Self::LastLap | Self::Win | Self::Finish | Self::Eliminated)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuCue {
    Move,
    Choose,
    Back,
    Adjust,
    Refuse,
}

pub fn menu(mixer: &mut Mixer, cue: MenuCue) {
    let cue = match cue {
        MenuCue::Move => Cue::MenuMove,
        MenuCue::Choose => Cue::MenuChoose,
        MenuCue::Back => Cue::MenuBack,
        MenuCue::Adjust => Cue::MenuAdjust,
        MenuCue::Refuse => Cue::MenuRefuse,
    };
    play(mixer, cue);
}

/// Plays a cue that is no part of a race, and so is heard through a pause.
pub fn play(mixer: &mut Mixer, cue: Cue) {
    mixer.play(SOUNDS.cue(cue), Voice { gain: cue.gain(), ..Voice::default() });
}
