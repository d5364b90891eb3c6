//! Keeps a long run's memory flat.

/// Has large blocks go back to the system when they are freed. Left to itself, glibc learns to keep them, and a
/// program that loads one picture after another on different threads grows by hundreds of MiB.
pub fn return_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code)]
    // SAFETY: it takes no pointer, and sets one number in the allocator.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 256 << 10);
    }
}
