//! Links the installed copy of Blend2D that `BLEND2D_DIR` names, shared or static.

use std::path::PathBuf;

fn main() {
    println!("cargo::rerun-if-env-changed=BLEND2D_DIR");
    println!("cargo::rustc-check-cfg=cfg(has_blend2d)");
    let Some(root) = std::env::var_os("BLEND2D_DIR").map(PathBuf::from) else { return };
    for folder in ["lib", "lib64", "lib/x86_64-linux-gnu", "."].map(|folder| root.join(folder)) {
        if folder.join("libblend2d.so").exists() || folder.join("libblend2d.dylib").exists() {
            println!("cargo::rustc-link-lib=dylib=blend2d");
            println!("cargo::rustc-link-arg=-Wl,-rpath,{}", folder.display());
        } else if folder.join("libblend2d.a").exists() {
            println!("cargo::rustc-link-lib=static=blend2d");
            println!("cargo::rustc-link-lib=stdc++");
        } else {
            continue;
        }
        println!("cargo::rustc-link-search=native={}", folder.display());
        println!("cargo::rustc-cfg=has_blend2d");
        return;
    }
    panic!("BLEND2D_DIR is {}, but there is no Blend2D library there or in its lib folder", root.display());
}
