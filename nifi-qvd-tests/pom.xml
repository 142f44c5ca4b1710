<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
         xsi:schemaLocation="http://maven.apache.org/POM/4.0.0 https://maven.apache.org/xsd/maven-4.0.0.xsd">
    <modelVersion>4.0.0</modelVersion>

    <parent>
        <groupId>io.github.nifiqvd</groupId>
        <artifactId>nifi-qvd</artifactId>
        <version>0.1.0</version>
    </parent>

    <artifactId>nifi-qvd-tests</artifactId>
    <description>The templates, the demo and the flow tests in a real NiFi</description>

    <dependencies>
        <dependency>
            <groupId>io.github.nifiqvd</groupId>
            <artifactId>nifi-qvd-core</artifactId>
        </dependency>
    </dependencies>
</project>
