//! Files and folders that other users of the machine can't read.

use std::{fs, io, path::Path};

/// A folder that exists already is left as it is.
pub fn create_private_folder(path: &Path) -> io::Result<()> {
    let mut folder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut folder, 0o700);
    create_private(path, || folder.recursive(true).create(path))
}

/// It is empty. A file that exists already is left as it is.
pub fn create_private_file(path: &Path) -> io::Result<()> {
    let mut file = fs::File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut file, 0o600);
    create_private(path, || file.create(true).append(true).open(path).map(drop))
}

fn create_private(path: &Path, create: impl FnOnce() -> io::Result<()>) -> io::Result<()> {
    if path.exists() {
        return Ok(());
    }
    create()?;
    #[cfg(windows)]
    windows::admit_only_this_user(path)?;
    Ok(())
}

#[cfg(windows)]
#[expect(unsafe_code, reason = "the standard library has no access lists")]
mod windows {
    use std::{io, os::windows::ffi::OsStrExt, path::Path};

    use windows_sys::Win32::{
        Foundation::{ERROR_NOT_SUPPORTED, ERROR_SUCCESS, HANDLE},
        Security::{
            ACL, ACL_REVISION, AddAccessAllowedAceEx,
            Authorization::{SE_FILE_OBJECT, SetNamedSecurityInfoW},
            CONTAINER_INHERIT_ACE, DACL_SECURITY_INFORMATION, GetTokenInformation, InitializeAcl, OBJECT_INHERIT_ACE,
            PROTECTED_DACL_SECURITY_INFORMATION, TOKEN_USER, TokenUser,
        },
        Storage::FileSystem::FILE_ALL_ACCESS,
    };

    /// What `GetCurrentProcessToken`, a macro, gives.
    const OWN_TOKEN: HANDLE = -4_isize as HANDLE;

    /// Replaces the access list, which whatever is made in a folder inherits.
    pub fn admit_only_this_user(path: &Path) -> io::Result<()> {
        let wide: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
        // Aligned, and far larger than the 68 bytes of the longest user's identifier with their headers.
        let mut user = [0_u64; 32];
        let mut list = [0_u64; 32];
        let bytes = size_of_val(&user) as u32;
        let list = list.as_mut_ptr().cast::<ACL>();
        let inherited = if path.is_dir() { CONTAINER_INHERIT_ACE | OBJECT_INHERIT_ACE } else { 0 };
        // SAFETY: each buffer is valid for `bytes`, and `user` is read only once it has been filled.
        let status = unsafe {
            let is_made = GetTokenInformation(OWN_TOKEN, TokenUser, user.as_mut_ptr().cast(), bytes, &mut 0) != 0
                && InitializeAcl(list, bytes, ACL_REVISION) != 0
                && {
                    let sid = (*user.as_ptr().cast::<TOKEN_USER>()).User.Sid;
                    AddAccessAllowedAceEx(list, ACL_REVISION, inherited, FILE_ALL_ACCESS, sid) != 0
                };
            if !is_made {
                return Err(io::Error::last_os_error());
            }
            let what = DACL_SECURITY_INFORMATION | PROTECTED_DACL_SECURITY_INFORMATION;
            let nobody = std::ptr::null_mut();
            SetNamedSecurityInfoW(wide.as_ptr(), SE_FILE_OBJECT, what, nobody, nobody, list, std::ptr::null())
        };
        match status {
            // FAT has no access lists, as it has no modes on other systems.
            ERROR_SUCCESS | ERROR_NOT_SUPPORTED => Ok(()),
            code => Err(io::Error::from_raw_os_error(code as i32)),
        }
    }
}
