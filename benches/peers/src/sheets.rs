//! Reads other people's sprite sheets.

use std::error::Error;
use std::path::Path;

use bench::Image;

/// Every sprite that the folder's TextureAtlas files name.
pub fn load(folder: &Path) -> Result<Vec<Image>, Box<dyn Error>> {
    let mut paths: Vec<_> =
        folder.read_dir()?.map(|entry| entry.map(|entry| entry.path())).collect::<Result<_, _>>()?;
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "xml"));
    paths.sort();
    let mut images = Vec::new();
    for path in paths {
        let (sheet, atlas) = (image::open(path.with_extension("png"))?, std::fs::read_to_string(&path)?);
        for sprite in
            roxmltree::Document::parse(&atlas)?.descendants().filter(|node| node.has_tag_name("SubTexture"))
        {
            let number = |name| sprite.attribute(name).unwrap_or_default().parse::<u32>();
            let image =
                sheet.crop_imm(number("x")?, number("y")?, number("width")?, number("height")?).into_rgba8();
            let pixels = image.pixels().map(|pixel| u32::from_le_bytes(pixel.0)).collect();
            images.push(Image { width: image.width() as usize, height: image.height() as usize, pixels });
        }
    }
    if images.is_empty() {
        Err(format!("{} holds no TextureAtlas file", folder.display()).into())
    } else {
        Ok(images)
    }
}
