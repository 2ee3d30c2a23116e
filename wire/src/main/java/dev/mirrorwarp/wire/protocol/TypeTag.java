package dev.mirrorwarp.wire.protocol;

/**
 * The first byte of a {@linkplain Schema#describe type's description}. A tag's place in this list is its number in the
 * protocol and on disk, so new ones go at the end.
 *
 * @hidden internal
 */
public enum TypeTag {
    BOOLEAN,
    INT,
    LONG,
    FLOAT,
    DOUBLE,
    TEXT,
    ENUM,
    RECORD,
    UNION,
    OPTIONAL,
    LIST,
    SET,
    MAP,
    PLAYER,
    ID
}
