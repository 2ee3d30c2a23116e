<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.mirrorwarp</groupId>
    <artifactId>mirrorwarp-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>

  <artifactId>mirrorwarp-wire</artifactId>
  <description>The encoding of records, the client protocol, and a client's logic without I/O</description>

  <dependencies>
    <dependency>
      <groupId>dev.mirrorwarp</groupId>
      <artifactId>mirrorwarp-api</artifactId>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
