//! What a painted colour means: what a person would take it for.

use sim::Surface;

use crate::content::pixels::Rgba;

/// A painter's own colour still matches when no channel is further off than this.
const OWN_COLOUR_TOLERANCE: u8 = 12;

/// The painter's own colours, from `track.toml`. All others have their usual meaning.
#[derive(Clone, Debug, Default)]
pub struct Legend(pub Vec<([u8; 3], Surface)>);

impl Legend {
    /// `None` for a colour that a person would not take for any surface.
    pub fn meaning(&self, [red, green, blue, alpha]: Rgba) -> Option<Surface> {
        if alpha < 128 {
            return Some(Surface::Grass);
        }
        let miss = |own: [u8; 3]| own[0].abs_diff(red).max(own[1].abs_diff(green)).max(own[2].abs_diff(blue));
        match self.0.iter().min_by_key(|(own, _)| miss(*own)) {
            Some(&(own, surface)) if miss(own) <= OWN_COLOUR_TOLERANCE => Some(surface),
            _ => usual_meaning([red, green, blue]),
        }
    }
}

fn usual_meaning(rgb: [u8; 3]) -> Option<Surface> {
    let [red, green, blue] = rgb.map(i32::from);
    let (light, dark) = (red.max(green).max(blue), red.min(green).min(blue));
    let chroma = light - dark;
    if light < 60 {
        return Some(Surface::Wall);
    }
    // Slate and warm greys are grey too; a pale tint has to be paler to count as white.
    if chroma < if light > 200 { 24 } else { 36 } {
        return Some(if dark > 224 { Surface::Grass } else { Surface::Road });
    }
    let hue = match () {
        () if light == red => (60 * (green - blue) / chroma + 360) % 360,
        () if light == green => 120 + 60 * (blue - red) / chroma,
        () => 240 + 60 * (red - green) / chroma,
    };
    let (is_vivid, is_bright) = (100 * chroma > 60 * light, light > 195);
    let is_pale = is_bright && 100 * chroma < 50 * light;
    Some(match hue {
        345.. | ..14 if is_vivid => Surface::Start,
        345.. | ..14 if is_bright => return None,
        345.. | ..55 if !is_bright => Surface::Mud,
        ..44 if is_vivid => Surface::Boost,
        ..68 if !is_bright => return None,
        ..68 if is_vivid => Surface::Item,
        ..68 => Surface::Sand,
        68..168 => Surface::Grass,
        168..192 if is_bright => Surface::Ice,
        192..235 if is_pale => Surface::Ice,
        168..192 | 320.. => return None,
        _ if is_pale && hue > 245 => return None,
        192..258 => Surface::Water,
        288.. if light > 210 => Surface::Ramp,
        _ => Surface::Bridge,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meaning(legend: &Legend, rgb: u32) -> Surface {
        legend.meaning((rgb << 8 | 0xff).to_be_bytes()).unwrap()
    }

    #[test]
    fn every_palette_colour_means_its_surface() {
        assert_eq!(Surface::ALL.map(|surface| usual_meaning(surface.rgb())), Surface::ALL.map(Some));
    }

    #[test]
    fn default_swatches_mean_what_they_look_like() {
        let swatches: [(Surface, &[u32]); 9] = [
            (Surface::Grass, &[0x22b14c, 0x00ff00, 0x008000, 0xb5e61d, 0xffffff, 0xf5f5f0]),
            (Surface::Road, &[0x7f7f7f, 0xc3c3c3, 0x404040, 0x999999, 0x708090]),
            (Surface::Start, &[0xed1c24, 0xcc0000, 0x880015]),
            (Surface::Water, &[0x3f48cc, 0x0000ff, 0x00a2e8, 0x000080]),
            (Surface::Mud, &[0xb97a57, 0x8b4513, 0x663300]),
            (Surface::Sand, &[0xefe4b0, 0xd2b48c, 0xf5deb3]),
            (Surface::Ice, &[0x99d9ea, 0x00ffff, 0xadd8e6]),
            (Surface::Boost, &[0xff7f27, 0xffa500]),
            (Surface::Wall, &[0x101010, 0x231f20]),
        ];
        for (surface, colours) in swatches {
            for &colour in colours {
                assert_eq!(meaning(&Legend::default(), colour), surface, "#{colour:06x}");
            }
        }
    }

    #[test]
    fn pink_teal_and_olive_mean_nothing() {
        for rgb in [[255, 174, 201], [255, 105, 180], [0, 128, 128], [128, 128, 0], [200, 191, 231]] {
            assert_eq!(usual_meaning(rgb), None, "{rgb:?}");
        }
    }

    #[test]
    fn transparent_is_grass_whatever_is_under_it() {
        assert_eq!(Legend::default().meaning([0, 0, 0, 0]), Some(Surface::Grass));
    }

    #[test]
    fn own_colours_come_first() {
        let legend = Legend(vec![([0x30; 3], Surface::Road)]);
        assert_eq!(
            [0x303030, 0x2e3133, 0].map(|rgb| meaning(&legend, rgb)),
            [Surface::Road, Surface::Road, Surface::Wall]
        );
    }
}
