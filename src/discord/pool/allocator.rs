//! Gives a large question's memory back to the system.
//!
//! glibc keeps freed memory in a pool for each thread. Left alone, two heavy questions on two
//! threads would hold the memory of both, long after they were answered. Other C libraries give it
//! back by themselves.

#![allow(unsafe_code)]

/// Call it once, before any question.
pub(super) fn configure() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // Unless they are fixed, glibc raises these limits to 64 MB as it sees large blocks freed.
    // This is enough for a chart to be drawn with no call to the system.
    for limit in [libc::M_MMAP_THRESHOLD, libc::M_TRIM_THRESHOLD] {
        // SAFETY: it takes no pointer, and locks the allocator itself.
        unsafe { libc::mallopt(limit, 4 << 20) };
    }
}

pub(super) fn release_free_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and touches only memory that is already free.
    unsafe {
        libc::malloc_trim(0);
    }
}
