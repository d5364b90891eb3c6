//! The speed in figures, under a row of rising bars. Over them, the drift's charge.

use blit::{DrawList, Rect};
use engine::ui::{self, Align};
use glam::IVec2;
use sim::{Kart, Setup};

use crate::art::{ART, Ramp};
use crate::content::TEXT;
use crate::scene::effects::tier_colour;

const BARS: i32 = 13;
const BAR_PITCH: i32 = 6;

/// A kart is two metres long.
const KMH_PER_PIXEL_A_SECOND: f32 = 3.6 * 2.0 / sim::KART_LENGTH;

/// `corner` is its bottom right.
pub fn draw(list: &mut DrawList, corner: IVec2, kart: &Kart, setup: &Setup) {
    let (style, tuning, ink) = (&ART.style, &setup.tuning, Ramp::named("ink"));
    let IVec2 { x: right, y: bottom } = corner;
    let left = right - BARS * BAR_PITCH;

    ui::plate(list, Rect { left, top: bottom - 21, right: right + 1, bottom: bottom + 1 }, style.panel);
    let lit = kart.speed() / (setup.top_speed() * tuning.boost.speed) * BARS as f32;
    for bar in 0..BARS {
        let height = 5 + bar * bar / 9;
        let rect = Rect::new(left + bar * BAR_PITCH, bottom - 22 - height, BAR_PITCH + 1, height + 2);
        let ramp = Ramp::named(["lime", "lime", "lime", "yellow", "orange", "red", "red"][bar as usize / 2]);
        list.rect(rect, ink.shade(0));
        list.rect(ui::inset(rect, 1, 1), if lit > bar as f32 + 0.5 { ramp } else { ink }.shade(3));
    }
    let unit = style.small().color(style.faint).align(Align::Right).write(
        list,
        right - 1,
        bottom - 11,
        &TEXT.speed_unit,
    );
    let kmh = (kart.speed() * KMH_PER_PIXEL_A_SECOND).round();
    style.large().align(Align::Right).write(list, right - unit - 3, bottom - 18, kmh);

    if let Some(drift) = kart.drift {
        let full = tuning.drift.tier_seconds[2];
        let width = |seconds: f32| ((BARS * BAR_PITCH - 1) as f32 * (seconds / full).min(1.0)) as i32;
        let top = bottom - 54;
        list.rect(Rect::new(left, top, BARS * BAR_PITCH + 1, 7), ink.shade(0));
        list.rect(Rect::new(left + 1, top + 1, width(drift.charge_seconds), 5), tier_colour(drift.tier));
        for seconds in tuning.drift.tier_seconds {
            list.rect(Rect::new(left + width(seconds), top + 1, 1, 5), ink.shade(4));
        }
    }
}
