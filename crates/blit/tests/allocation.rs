//! A warm frame allocates nothing. This is a program of its own because it replaces the allocator.

use paintkart_blit::*;

#[test]
fn a_warm_frame_allocates_nothing() {
    let sprite = Sprite::from_fn(40, 40, |x, y| Color::WHITE.faded((x * y).min(255) as u8));
    let font = Font::new([('a', sprite.clone())], 0, 40);
    let texture = Texture::from_fn(16, 16, |_, _| Color::WHITE).unwrap();
    let (mut small, mut large) = (Framebuffer::new(640, 360), Framebuffer::new(1920, 1080));
    let (mut renderer, mut kept) = (Renderer::new(), DrawList::new());
    let mut frame = |shift: i32| {
        let mut list = std::mem::take(&mut kept).recycle();
        list.background(&sprite, shift, shift);
        list.floor(
            &texture,
            Floor {
                eye: [0.0; 2],
                height: 9.0,
                angle: 1.0,
                vanishing_point: [9.0, 300.0],
                focal_length: 99.0,
            },
        );
        for index in 0..2000 {
            let (x, y) = ((index * 37 + shift) % 640, index * 53 % 360);
            list.set_z(index % 5);
            list.text(&font, "aa", x, y, Color::WHITE);
            list.transformed(
                &sprite,
                Transform { position: [x as f32, y as f32], angle: 1.0, ..Transform::default() },
                Color::WHITE,
            );
        }
        renderer.render(&list, &mut small.canvas());
        renderer.upscale(&small, 3, &mut large.canvas());
        kept = list.recycle();
    };
    rayon::scope(|_| {
        (0..10).for_each(&mut frame);
        assert_eq!(allocation_counter::measure(|| (0..10).for_each(&mut frame)).count_total, 0);
    });
}
