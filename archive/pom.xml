<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>effectledger</groupId>
    <artifactId>effect-ledger</artifactId>
    <version>0.1.0</version>
  </parent>

  <artifactId>archive</artifactId>
  <description>Fights kept out of Kafka, in a folder or S3, and the manifest that vouches for them.</description>

  <dependencies>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>projections</artifactId>
    </dependency>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>replay-tool</artifactId>
    </dependency>
    <dependency>
      <groupId>com.github.ben-manes.caffeine</groupId>
      <artifactId>caffeine</artifactId>
    </dependency>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>random-fights</artifactId>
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
