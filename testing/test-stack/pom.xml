<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>effectledger</groupId>
    <artifactId>effect-ledger</artifactId>
    <version>0.2.0</version>
    <relativePath>../../pom.xml</relativePath>
  </parent>

  <artifactId>test-stack</artifactId>
  <description>One Kafka broker and schema registry, shared by the tests of a JVM.</description>

  <dependencies>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>embedded</artifactId>
    </dependency>
    <dependency>
      <groupId>effectledger</groupId>
      <artifactId>testkit</artifactId>
    </dependency>
    <dependency>
      <groupId>org.testcontainers</groupId>
      <artifactId>testcontainers-kafka</artifactId>
    </dependency>
  </dependencies>
</project>
