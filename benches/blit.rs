//! `cargo bench`: the same table as `paintkart bench`.

fn main() -> std::io::Result<()> {
    paintkart::bench::print_table(&mut std::io::stdout())
}
