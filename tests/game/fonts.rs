//! Names in other alphabets.

use blit::{Color, DrawList, Font, Framebuffer, Renderer};
use paintkart::art::ART;

fn drawn(font: &Font, text: &str) -> Framebuffer {
    let (mut list, mut picture) = (DrawList::new(), Framebuffer::new(120, 48));
    list.text(font, text, 0, 12, Color::WHITE);
    Renderer::new().render(&list, &mut picture.canvas());
    picture
}

#[test]
fn accented_latin_cyrillic_and_greek_all_have_glyphs() {
    let letters = ('À'..='ž').chain('Ё'..='џ').chain('Α'..='Ρ').chain('Σ'..='ώ').chain("ȘțҐґệữ=%\"".chars());
    for font in [&ART.style.small, &ART.style.large] {
        let unknown = drawn(font, "?");
        assert_eq!(
            letters.clone().filter(|letter| drawn(font, &letter.to_string()) == unknown).collect::<String>(),
            ""
        );
        assert!(drawn(font, "語") == unknown);
    }
}

#[test]
fn accents_show_whether_or_not_they_are_composed_and_the_large_font_has_capitals_only() {
    for font in [&ART.style.small, &ART.style.large] {
        assert!(drawn(font, "E\u{301}e\u{323}\u{302}и\u{306}") == drawn(font, "Éệй"));
        assert!(drawn(font, "É") != drawn(font, "E") && drawn(font, "q\u{303}") != drawn(font, "q?"));
    }
    assert!(drawn(&ART.style.large, "zoë жω") == drawn(&ART.style.large, "ZOË ЖΩ"));
}

#[test]
fn borrowed_capitals_stand_on_our_baseline_and_are_as_tall_as_ours() {
    for font in [&ART.style.small, &ART.style.large] {
        let rows = |text| {
            let picture = drawn(font, text);
            (0..48).filter(|&y| (0..120).any(|x| picture.pixel(x, y) != Color::BLACK)).collect::<Vec<_>>()
        };
        assert_eq!(["П", "Σ", "Ł"].map(rows), ["H"; 3].map(rows));
    }
}
