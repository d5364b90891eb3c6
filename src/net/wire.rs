//! Messages as bytes: postcard, with four bytes of length in front on a stream.

use quinn::{ReadError, ReadExactError, RecvStream, SendStream, WriteError};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Denial;

/// Whatever comes from the other end is held to its size and its ranges before anything sees it.
pub trait Message: Serialize + DeserializeOwned {
    const MOST_BYTES: usize = 1024;

    fn is_valid(&self) -> bool {
        true
    }
}

impl<T: Message> Message for Result<T, Denial> {
    const MOST_BYTES: usize = T::MOST_BYTES + 8;

    fn is_valid(&self) -> bool {
        self.iter().all(T::is_valid)
    }
}

pub fn encode(message: &impl Message) -> Vec<u8> {
    postcard::to_stdvec(message).expect("a message is plain data")
}

pub fn decode<T: Message>(bytes: &[u8]) -> Result<T, Denial> {
    if bytes.len() > T::MOST_BYTES {
        return Err(Denial::TooLarge);
    }
    match postcard::take_from_bytes::<T>(bytes) {
        Ok((message, [])) if message.is_valid() => Ok(message),
        _ => Err(Denial::BadMessage),
    }
}

pub async fn write(stream: &mut SendStream, message: &impl Message) -> Result<(), Denial> {
    write_bytes(stream, &encode(message)).await
}

pub async fn read<T: Message>(stream: &mut RecvStream) -> Result<T, Denial> {
    decode(&read_bytes(stream, T::MOST_BYTES).await?)
}

pub async fn write_bytes(stream: &mut SendStream, bytes: &[u8]) -> Result<(), Denial> {
    let length = u32::try_from(bytes.len()).map_err(|_| Denial::TooLarge)?.to_le_bytes();
    for part in [&length, bytes] {
        stream.write_all(part).await.map_err(|error| match error {
            WriteError::ConnectionLost(error) => error.into(),
            _ => Denial::Lost,
        })?;
    }
    Ok(())
}

/// Too great a length is refused before any more is read.
pub async fn read_bytes(stream: &mut RecvStream, most: usize) -> Result<Vec<u8>, Denial> {
    let failed = |error| match error {
        ReadExactError::ReadError(ReadError::ConnectionLost(error)) => error.into(),
        _ => Denial::Lost,
    };
    let mut length = [0; 4];
    stream.read_exact(&mut length).await.map_err(failed)?;
    let length = Some(u32::from_le_bytes(length) as usize).filter(|&length| length <= most);
    let mut bytes = vec![0; length.ok_or(Denial::TooLarge)?];
    stream.read_exact(&mut bytes).await.map_err(failed)?;
    Ok(bytes)
}
