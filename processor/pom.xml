<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>effectledger</groupId>
    <artifactId>effect-ledger</artifactId>
    <version>0.2.0</version>
  </parent>

  <artifactId>processor</artifactId>
  <description>The Kafka Streams topology from commands to events, its stores and their rebuild.</description>

  <dependencies>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>projections</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.luben</groupId>
      <artifactId>zstd-jni</artifactId>
    </dependency>
    <dependency>
      <groupId>io.micrometer</groupId>
      <artifactId>micrometer-core</artifactId>
    </dependency>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>formats</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>embedded</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>testkit</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>test-stack</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>
</project>
